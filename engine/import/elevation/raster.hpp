// One grid of heights in an elevation file, in whatever projection it has.
#pragma once

#include <malecon/import/load.hpp>

#include <memory>

namespace malecon {

class Raster {
public:
    /// Those of a file: several, if it is a zip of tiles. Throws InputError.
    static std::vector<Raster> all_in(const std::filesystem::path& file);

    const std::filesystem::path& file() const { return file_; }
    GeoBox extent() const;
    /// Whether it reaches to a longitude and a latitude. It may have a void there.
    bool reaches(glm::dvec2 degrees) const;
    /// Gives heights to the samples of `field` that are not numbers, where it has any. It reads
    /// only the part of the file that lies there. Throws InputError.
    void fill(HeightField& field, const Georeference& city) const;

private:
    using Handle = std::unique_ptr<void, void (*)(void*)>;
    Raster(std::filesystem::path file, Handle dataset);

    std::filesystem::path file_;
    Handle dataset_;
    Handle to_degrees_;  // from columns and rows
    glm::dvec2 size_;
};

}  // namespace malecon
