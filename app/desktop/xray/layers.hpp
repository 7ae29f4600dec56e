// What the X-ray view can show.
#pragma once

#include <bitset>

#include "base/named.hpp"
#include "render/palette.hpp"
#include "text/language.hpp"

namespace malecon {

enum class Layer : std::uint8_t {
    method,
    pvs,
    cell,
    prisms,
    sweep,
    volumes,
    lanes,
    relocation,
    protected_roads
};

constexpr Names<Layer, 9> layer_names{{{"method", Layer::method},
                                       {"pvs", Layer::pvs},
                                       {"cell", Layer::cell},
                                       {"prisms", Layer::prisms},
                                       {"sweep", Layer::sweep},
                                       {"volumes", Layer::volumes},
                                       {"lanes", Layer::lanes},
                                       {"relocation", Layer::relocation},
                                       {"protected-roads", Layer::protected_roads}}};

struct LayerNotes {
    std::uint32_t colour;
    Words title;
    Words help;
};

/// In the order of Layer.
constexpr std::array<LayerNotes, 9> layer_notes{{
    {colours::building_drawn,
     {"The culling method", "El método de descarte"},
     {"What it tested, and with what result. The legend has the colours and the counts.",
      "Lo que probó, y con qué resultado. La leyenda tiene los colores y las cuentas."}},
    {colours::building_kept,
     {"What the PVS keeps", "Lo que guarda el PVS"},
     {"Buildings and ground that an eye in this cell may see, in any direction (§1.7.2). The part "
      "in the frustum is drawn; the dark ones are hidden.",
      "Edificios y suelo que un ojo en esta celda puede ver, en cualquier dirección (§1.7.2). Se "
      "dibuja lo que cae en el frustum; lo oscuro está oculto."}},
    {colours::text,
     {"Current cell", "Celda actual"},
     {"The PVS holds for every eye in this box.",
      "El PVS vale para todo ojo dentro de esta caja."}},
    {colours::prism,
     {"Prisms", "Prismas"},
     {"The nearby occluders, which lie inside the buildings (§1.7.2.1). Fused ones are merged and "
      "shrunk.",
      "Los oclusores cercanos, dentro de los edificios (§1.7.2.1). Los fusionados se unen y se "
      "encogen."}},
    {colours::sight,
     {"Swept cells", "Celdas recorridas"},
     {"The cells of the regular grid (RG), from first (yellow) to last (violet): seeds along the "
      "line of sight, then to either side (§2.3).",
      "Las celdas de la rejilla regular (RG), de la primera (amarilla) a la última (violeta): "
      "semillas sobre la línea de visión, y luego a cada lado (§2.3)."}},
    {colours::asleep,
     {"TBVs", "TBV"},
     {"Each box holds a sleeping car until it expires (§2.4). It turns from blue to red as its "
      "time runs out.",
      "Cada caja contiene un auto dormido hasta que expira (§2.4). Pasa de azul a rojo al agotarse "
      "su tiempo."}},
    {colours::faint,
     {"Lanes", "Carriles"},
     {"The paths of the trajectory graph (GTE), offset from the centre lines (§1.2.1).",
      "Los caminos del grafo de trayectorias (GTE), desplazados de los ejes (§1.2.1)."}},
    {colours::relocation,
     {"Relocation points", "Puntos de reubicación"},
     {"Hidden places that lead to your likely path (LPR, §2.5.2). Arcs are cars being moved there.",
      "Lugares ocultos que llevan a su camino probable (LPR, §2.5.2). Los arcos son autos "
      "trasladados allí."}},
    {colours::drawn,
     {"Protected roads", "Calles protegidas"},
     {"Your last few roads. No car is taken from them, in case you look back (§2.5.2).",
      "Sus últimas calles. No se les quita ningún auto, por si mira atrás (§2.5.2)."}},
}};

class Layers {
public:
    Layers() {
        for (const Layer layer : {Layer::method, Layer::pvs, Layer::cell, Layer::volumes,
                                  Layer::relocation, Layer::protected_roads})
            show(layer, true);
    }
    void hide_all() { shown_.reset(); }
    bool shows(Layer layer) const { return shown_[index_of(layer)]; }
    void show(Layer layer, bool shown) { shown_[index_of(layer)] = shown; }

private:
    std::bitset<layer_notes.size()> shown_;
};

}  // namespace malecon
