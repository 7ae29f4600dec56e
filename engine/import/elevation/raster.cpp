#include "raster.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/refusal.hpp"
#include "gdal.hpp"
#include "import/endings.hpp"

namespace malecon {
namespace {

constexpr std::string_view known_kinds = "Give a GeoTIFF, an SRTM .hgt file or an ESRI .asc grid";

/// While one lives, GDAL keeps its errors for us to ask about.
struct Quiet {
    Quiet() {
        MALECON_GDAL(CPLPushErrorHandler)(MALECON_GDAL(CPLQuietErrorHandler));
        MALECON_GDAL(CPLErrorReset)();
    }
    Quiet(const Quiet&) = delete;
    Quiet& operator=(const Quiet&) = delete;
    ~Quiet() { pop_(); }

    static std::string last_error() {
        std::string words = MALECON_GDAL(CPLGetLastErrorMsg)();
        std::ranges::replace(words, '\n', ' ');
        return words.substr(0, words.find_last_not_of(". ") + 1);
    }

private:
    void (*pop_)() = MALECON_GDAL(CPLPopErrorHandler);
};

void close_dataset(void* dataset) { MALECON_GDAL(GDALClose)(dataset); }

/// As GDAL takes a list: with a null at its end.
std::vector<char*> list_of(std::vector<std::string>& words) {
    std::vector<char*> list(words.size() + 1);
    std::ranges::transform(words, list.begin(), [](std::string& word) { return word.data(); });
    return list;
}

/// The names by which GDAL may open what `file` holds.
std::vector<std::string> members_of(const std::filesystem::path& file) {
    const std::string whole = std::filesystem::absolute(file);
    if (has_ending(file, ".gz")) return {"/vsigzip/" + whole};
    if (!has_ending(file, ".zip")) return {whole};
    const std::string archive = fmt::format("/vsizip/{{{}}}/", whole);
    const std::unique_ptr<char*, void (*)(char**)> names(
        MALECON_GDAL(VSIReadDirRecursive)(archive.c_str()), MALECON_GDAL(CSLDestroy));
    std::vector<std::string> members;
    for (char** name = names.get(); name != nullptr && *name != nullptr; ++name)
        members.push_back(archive + *name);
    return members;
}

}  // namespace

bool is_elevation_file(const std::filesystem::path& path) {
    return std::ranges::any_of(std::array{".tif", ".tiff", ".hgt", ".hgt.gz", ".asc", ".zip"},
                               [&](const char* ending) { return has_ending(path, ending); });
}

std::vector<Raster> Raster::all_in(const std::filesystem::path& file) {
    // Other drivers follow what a file says to other files, or to the network.
    constexpr std::array<const char*, 4> drivers{"GTiff", "SRTMHGT", "AAIGrid", nullptr};
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) refuse_file(file, "cannot be opened: " + error.message(), known_kinds);
    if (size == 0) refuse_file(file, "is empty", "Download it again");

    start_gdal();
    const Quiet quiet;
    std::vector<Raster> rasters;
    for (const std::string& member : members_of(file))
        if (Handle dataset(MALECON_GDAL(GDALOpenEx)(member.c_str(), GDAL_OF_RASTER, drivers.data(),
                                                    nullptr, nullptr),
                           close_dataset);
            dataset)
            rasters.push_back({file, std::move(dataset)});
    if (rasters.empty() && has_ending(file, ".hgt"))
        refuse_file(file, "is cut off, or has lost the name that says where it lies",
                    "Name it after its south-west corner, as in N43E007.hgt, or download it again");
    if (rasters.empty()) refuse_file(file, "is not an elevation file, or is damaged", known_kinds);
    return rasters;
}

Raster::Raster(std::filesystem::path file, Handle dataset)
    : file_(std::move(file)),
      dataset_(std::move(dataset)),
      to_degrees_(nullptr, MALECON_GDAL(GDALDestroyGenImgProjTransformer)),
      size_(MALECON_GDAL(GDALGetRasterXSize)(dataset_.get()),
            MALECON_GDAL(GDALGetRasterYSize)(dataset_.get())) {
    constexpr int colour_bands = 3;
    if (MALECON_GDAL(GDALGetRasterCount)(dataset_.get()) >= colour_bands)
        refuse_file(file_, "is a picture in colour, and not a grid of heights",
                    "Download the elevation data itself");
    std::vector<std::string> options{"DST_SRS=EPSG:4326"};
    if (MALECON_GDAL(GDALGetSpatialRef)(dataset_.get()) != nullptr)
        to_degrees_.reset(MALECON_GDAL(GDALCreateGenImgProjTransformer2)(dataset_.get(), nullptr,
                                                                         list_of(options).data()));
    if (!to_degrees_)
        refuse_file(file_, "does not say what projection it is in",
                    "Put the .prj file that came with it beside it, under the same name");
}

GeoBox Raster::extent() const {
    const Quiet quiet;
    GeoBox box{180, 90, -180, -90};
    for (const glm::vec2 corner : Rect{{0, 0}, size_}.corners()) {
        glm::dvec3 at(corner, 0);
        int is_known = 0;
        MALECON_GDAL(GDALGenImgProjTransform)
        (to_degrees_.get(), 0, 1, &at.x, &at.y, &at.z, &is_known);
        if (is_known != 0)
            box = {std::min(box.west, at.x), std::min(box.south, at.y), std::max(box.east, at.x),
                   std::max(box.north, at.y)};
    }
    return box;
}

bool Raster::reaches(glm::dvec2 degrees) const {
    const Quiet quiet;
    glm::dvec3 at(degrees, 0);
    int is_known = 0;
    MALECON_GDAL(GDALGenImgProjTransform)(to_degrees_.get(), 1, 1, &at.x, &at.y, &at.z, &is_known);
    return is_known != 0 && Rect{{0, 0}, size_}.contains(glm::vec2(at));
}

void Raster::fill(HeightField& field, const Georeference& city) const {
    const Quiet quiet;
    const Rect edges = field.bounds().grown(field.spacing / 2);
    const auto text = [](auto number) { return fmt::to_string(number); };
    GDALRasterBandH band = MALECON_GDAL(GDALGetRasterBand)(dataset_.get(), 1);
    std::vector<std::string> words{
        "-of",
        "MEM",
        "-ot",
        "Float32",
        "-dstnodata",
        "nan",
        "-r",
        "cubic",
        "-t_srs",
        fmt::format("+proj=tmerc +datum=WGS84 +lon_0={} +k={} +x_0={} +y_0={}", city.meridian,
                    city.scale, city.shift.x, city.shift.y),
        "-te",
        text(edges.min.x),
        text(edges.min.y),
        text(edges.max.x),
        text(edges.max.y),
        "-ts",
        text(field.size.x),
        text(field.size.y),
        "-novshift"};
    const std::unique_ptr<GDALWarpAppOptions, void (*)(GDALWarpAppOptions*)> options(
        MALECON_GDAL(GDALWarpAppOptionsNew)(list_of(words).data(), nullptr),
        MALECON_GDAL(GDALWarpAppOptionsFree));
    GDALDatasetH source = dataset_.get();
    const Handle warped(MALECON_GDAL(GDALWarp)("", nullptr, 1, &source, options.get(), nullptr),
                        close_dataset);
    HeightField read = field;  // from the north
    if (!warped ||
        MALECON_GDAL(GDALRasterIO)(MALECON_GDAL(GDALGetRasterBand)(warped.get(), 1), GF_Read, 0, 0,
                                   field.size.x, field.size.y, read.heights.data(), field.size.x,
                                   field.size.y, GDT_Float32, 0, 0) != CE_None)
        refuse_file(file_, fmt::format("is damaged or cut off ({})", Quiet::last_error()),
                    "Download it again");

    const std::string_view unit = MALECON_GDAL(GDALGetRasterUnitType)(band);
    const double metres = unit == "ft" || unit.ends_with("foot") || unit == "feet" ? 0.3048 : 1;
    const double scale = MALECON_GDAL(GDALGetRasterScale)(band, nullptr) * metres;
    const double offset = MALECON_GDAL(GDALGetRasterOffset)(band, nullptr) * metres;
    for (int y = 0; y < field.size.y; ++y)
        for (int x = 0; x < field.size.x; ++x) {
            // Some files mark a void with a height that no land has, and do not say so.
            constexpr double lowest = -450;
            constexpr double highest = 9000;
            const double height = read[{x, field.size.y - 1 - y}] * scale + offset;
            if (std::isnan(field[{x, y}]) && height > lowest && height < highest)
                field[{x, y}] = static_cast<float>(height);
        }
}

}  // namespace malecon
