#include "words.hpp"

#include <fmt/format.h>

namespace malecon {
namespace {

/// Each key, an equals sign, its Spanish and a semicolon.
constexpr std::string_view glossary =
    ";action=acción;activity=actividad;after=después de;afternoon=tarde;algorithm=algoritmo;"
    "area=zona;arrival=llegada;aside=apartado;asphalt=asfalto;at=lugar;"
    "autopilot=piloto automático;awnings=toldos;base=base;bay=vano;bbox=recorte;"
    "before=antes de;brake=frenada;building=edificio;buildings=edificios;buses=autobuses;"
    "camera=cámara;caption=rótulo;car=auto;car_occlusion=ocultar autos;cars=autos;"
    "centre_line=línea central;change_lane=cambio de carril;"
    "changed_building=edificio cambiado;changed_road=calle cambiada;class=clase;colour=color;"
    "colours=colores;copy=copia;cor=COR;cover=superficie;crossing=paso;cue=señal;"
    "culling=descarte;curved=curva;cyclist=ciclista;dash=trazo;density=densidad;"
    "destination=destino;"
    "distance=distancia;door=puerta;drivers=conductores;driving_side=lado;drt=DRT;"
    "dusk=crepúsculo;east=este;enabled=activo;enter=entrada;evening=atardecer;eye=ojo;"
    "first_green=primer verde;format=formato;gap=hueco;give_way=ceda el paso;glow=halo;"
    "grass=hierba;greens=verdes;ground=terreno;ground_floor=planta baja;hazard=peligro;"
    "haze=bruma;heading=rumbo;height=altura;horizon=horizonte;hour=hora;"
    "ignore_lights=ignora luces;independent=independiente;infill=relleno;joinery=carpintería;"
    "junction=cruce;kerb=bordillo;kerb_lines=líneas de borde;kerb_stripes=franjas;kind=tipo;"
    "kinds=tipos;lamp=farola;land=tierra;lane_width=ancho de carril;lanes=carriles;"
    "leads_on=continúa;leaves=hojas;length=longitud;light=semáforo;lights=semáforos;"
    "line=línea;marker=marca;masonry=material;mirrors=espejos;model=modelo;move=desplazar;"
    "name=nombre;night=noche;noon=mediodía;north=norte;object=objeto;ornaments=adornos;"
    "outline=contorno;pace=ritmo;paint=pintura;paints=pinturas;parameters=parámetros;"
    "parked_cars=autos aparcados;part=pieza;path=trayecto;pavement=acera;paving=pavimento;"
    "people=personas;person=persona;pitch=pendiente;place=lugar;points=puntos;posts=postes;"
    "prompt=aviso;prop=accesorio;pull_out=arranca;pvs=PVS;radius=radio;raise=elevar;"
    "range=alcance;relocation_interval=intervalo;removed=eliminado;reveal=aparición;"
    "road=calle;roads=calzada;roof=tejado;roof_colour=color del tejado;roof_colours=tejados;"
    "roofs=formas de tejado;rooftop=azotea;roundabout=rotonda;route=ruta;rural=rural;"
    "scale=escala;scenario=escenario;seconds=segundos;seed=semilla;settings=ajustes;"
    "shape=forma;shops=tiendas;shows=muestra;side=lado;sides=lados;sign=señal;"
    "signals=semáforos;signs=señales;size=tamaño;sky=cielo;skylight=luz del cielo;"
    "smooth=suavizar;soil=suelo;solid=sólido;sound=sonido;south=sur;speed=velocidad;"
    "start=salida;storey=piso;storeys=pisos;street_names=placas;streets=calles;"
    "structure=estructura;style=estilo;sunlight=luz del sol;sunset=ocaso;"
    "take_over=tomar el control;target=objetivo;taxis=taxis;terrain=relieve;time=tiempo;"
    "time_limit=tiempo límite;title=título;toward=hacia;town=ciudad;tree=árbol;trees=árboles;"
    "trims=molduras;turn=giro;vehicle=vehículo;vertices=vértices;view=vista;walls=muros;"
    "water=agua;weather=tiempo;west=oeste;when=cuándo;who=quién;windows=ventanas;works=obras;"
    "xray=rayos X;zenith=cenit;";

constexpr Words outline_hint{"Drag a rectangle, or click each corner and then press Enter.",
                             "Arrastre un rectángulo, o marque cada esquina y pulse Intro."};
constexpr Words brush_hint{"Click or drag over the ground. The inspector has the radius.",
                           "Haga clic o arrastre sobre el terreno. El radio está en el inspector."};
constexpr Words footprint_hint{
    "Drag its footprint. It begins an object, or goes into the one that is open. Escape closes "
    "that.",
    "Arrastre su planta. Empieza un objeto, o se añade al abierto. Escape lo cierra."};
constexpr Words actor_hint{"Click, or drag the way that it faces.",
                           "Haga clic, o arrastre hacia donde mira."};

constexpr std::array<ToolWords, tool_count> tool_words{{
    {{"Select", "Elegir"},
     {"Click or draw a box to choose. Drag the thing, its points or its handles. Right button: "
      "pan, or orbit.",
      "Haga clic o trace un recuadro. Arrastre la cosa, sus puntos o sus asas. Botón derecho: "
      "desplazar u orbitar."},
     SDL_SCANCODE_V},
    {{"Road", "Calle"},
     {"Drag, or click each bend and then press Enter. It joins the roads that it crosses.",
      "Arrastre, o marque cada vértice y pulse Intro. Se une a las calles que cruza."},
     SDL_SCANCODE_R},
    {{"Curve", "Curva"},
     {"Click points that the road is to curve through, and then press Enter.",
      "Marque los puntos de la curva y pulse Intro."}},
    {{"Junction", "Cruce"},
     {"Click where roads meet, to set their lights, priority and turns.",
      "Haga clic en un cruce para fijar semáforos, prioridad y giros."},
     SDL_SCANCODE_J},
    {{"Building", "Edificio"}, outline_hint, SDL_SCANCODE_B},
    {{"Water", "Agua"}, outline_hint},
    {{"Park", "Parque"}, outline_hint},
    {{"Wall", "Muro"},
     {"Drag, or click each bend and then press Enter. It can become a fence or a hedge.",
      "Arrastre, o marque cada vértice y pulse Intro. Puede pasar a valla o seto."},
     SDL_SCANCODE_L},
    {{"Raise", "Elevar"}, brush_hint, SDL_SCANCODE_G},
    {{"Lower", "Rebajar"}, brush_hint},
    {{"Smooth", "Alisar"}, brush_hint},
    {{"Tree", "Árbol"}, {"Click to plant one.", "Haga clic para plantar uno."}},
    {{"Parked car", "Aparcado"},
     {"Click, or drag the way that it faces. It is scenery, so keep it off the lanes.",
      "Haga clic, o arrastre hacia donde mira. Es decorado: déjelo fuera de los carriles."}},
    {{"Box", "Caja"}, footprint_hint, SDL_SCANCODE_X},
    {{"Cylinder", "Cilindro"}, footprint_hint},
    {{"Roof", "Tejado"},
     {"Click to cover the part that is chosen, or drag a footprint over it.",
      "Haga clic para cubrir la pieza elegida, o arrastre una planta sobre ella."}},
    {{"Extrusion", "Extrusión"},
     {"Click each corner of its outline, and then press Enter.",
      "Marque cada esquina de su contorno y pulse Intro."}},
    {{"Paint", "Pintar"},
     {"Click a face of an object to give it the colour beside this tool.",
      "Haga clic en una cara de un objeto para darle el color de al lado."}},
    {{"Copy", "Copia"},
     {"Click to place the chosen object again.",
      "Haga clic para colocar otra vez el objeto elegido."}},
    {{"Start", "Salida"},
     {"Drag from where the driver starts, the way that they go.",
      "Arrastre desde donde sale el conductor, hacia donde va."},
     SDL_SCANCODE_S},
    {{"Route", "Ruta"},
     {"Click the roads to go through, up to the destination, and then press Enter.",
      "Marque las calles por donde pasar, hasta el destino, y pulse Intro."},
     SDL_SCANCODE_O},
    {{"Vehicle", "Vehículo"}, actor_hint},
    {{"Person", "Persona"}, actor_hint, SDL_SCANCODE_P},
    {{"Cyclist", "Ciclista"}, actor_hint},
    {{"Prop", "Accesorio"}, actor_hint},
    {{"Works", "Obras"}, actor_hint},
    {{"Path", "Trayecto"},
     {"Click where the chosen actor is to go, and then press Enter.",
      "Marque por dónde irá el actor elegido y pulse Intro."},
     SDL_SCANCODE_A},
    {{"Reveal", "Aparición"},
     {"Click where the driver would meet the chosen actor. It will come into sight 2 s before.",
      "Marque dónde se encontraría el conductor con el actor elegido. Se verá 2 s antes."},
     SDL_SCANCODE_H},
    {{"Trigger", "Disparo"},
     {"Drag a circle. When the driver enters it, the chosen actor acts, or else a new cue fires.",
      "Arrastre un círculo. Cuando el conductor entra, actúa el actor elegido, o salta una señal "
      "nueva."}},
    {{"Camera", "Cámara"},
     {"Drag from the eye to what it looks at. A path needs two.",
      "Arrastre del ojo a lo que mira. Un recorrido necesita dos."}},
    {{"Sight", "Visión"},
     {"Click an actor or a place. The road is green where it is seen, yellow where partly, and red "
      "where hidden.",
      "Haga clic en un actor o un lugar. La calle es verde donde se ve, amarilla si en parte, y "
      "roja si no."},
     SDL_SCANCODE_I},
}};

}  // namespace

std::string_view spanish_for(std::string_view key) {
    const std::size_t at = glossary.find(fmt::format(";{}=", key));
    if (at == std::string_view::npos) return {};
    const std::string_view rest = glossary.substr(at + key.size() + 2);
    return rest.substr(0, rest.find(';'));
}

std::string word_for(std::string_view key) {
    std::string word(language() == Language::spanish && !spanish_for(key).empty() ? spanish_for(key)
                                                                                  : key);
    std::ranges::replace(word, '_', ' ');
    return word;
}

std::string label_of(const Value& document, const std::string& thing) {
    const auto text_at = [&](const char* key) {
        const Value* value = find(document, thing + key);
        return value != nullptr && value->is_string() ? value->get<std::string>() : "";
    };
    if (!text_at("/name").empty()) return text_at("/name");
    const std::string last = last_of(thing);
    if (last.empty() || std::isdigit(static_cast<unsigned char>(last.front())) == 0)
        return word_for(last);
    const std::string kind = text_at("/shape") + text_at("/object");
    return fmt::format("{} {}", kind.empty() ? word_for(last_of(parent_of(thing))) : kind,
                       std::stoul(last) + 1);
}

const ToolWords& words_for(Tool tool) { return tool_words.at(index_of(tool)); }

}  // namespace malecon
