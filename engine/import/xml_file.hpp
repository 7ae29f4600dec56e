// A map in XML, read whole.
#pragma once

#include <pugixml.hpp>

#include <filesystem>
#include <optional>

namespace malecon {

/// Takes a finite number off the front of `text`.
std::optional<double> take_number(std::string_view& text);

class XmlFile {
public:
    /// Plain or compressed by gzip. The `remedy` is for an element that makes no sense, such as one
    /// with a number beyond `largest`. Throws InputError.
    XmlFile(std::filesystem::path path, const char* remedy, double largest);

    pugi::xml_node root() const { return document_.document_element(); }
    /// These throw InputError, which names the element. A number has a `fallback` if it may be
    /// absent.
    double number(pugi::xml_node element, const char* name,
                  std::optional<double> fallback = {}) const;
    /// As UTF-8; empty if it is absent.
    std::string text(pugi::xml_node element, const char* name) const;
    [[noreturn]] void refuse(pugi::xml_node element, std::string_view cause) const;

private:
    std::filesystem::path path_;
    const char* remedy_;
    double largest_;
    pugi::xml_document document_;
};

}  // namespace malecon
