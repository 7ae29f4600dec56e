#include "city_loader.hpp"

#include <malecon/import/load.hpp>

namespace malecon {

CityLoader::CityLoader(std::string path)
    : path_(std::move(path)), result_(std::async(std::launch::async, [this] {
          CityPlan plan = load_plan(path_);
          stage_ = Stage::building;
          return std::make_unique<City>(build_city(std::move(plan)));
      })) {}

std::unique_ptr<City> CityLoader::take() {
    return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready ? result_.get()
                                                                                  : nullptr;
}

}  // namespace malecon
