#include "canvas.h"

#include <math.h>
#include <string.h>

static const uint8_t sky[] = {190, 212, 235};
static MaleconView camera;
static uint8_t pixels[CANVAS_HEIGHT][CANVAS_WIDTH][3];
static float depths[CANVAS_HEIGHT][CANVAS_WIDTH];

/* Metres to the camera's right, up, and ahead. */
typedef struct Vector {
    double x, y, z;
} Vector;

static double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vector cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static Vector seen(const float* point) {
    const double x = point[0] - camera.eye[0];
    const double y = point[1] - camera.eye[1];
    return (Vector){x * camera.forward[1] - y * camera.forward[0], point[2] - camera.eye[2],
                    x * camera.forward[0] + y * camera.forward[1]};
}

void begin_picture(const MaleconView* view) {
    camera = *view;
    for (int row = 0; row < CANVAS_HEIGHT; ++row)
        for (int column = 0; column < CANVAS_WIDTH; ++column) {
            memcpy(pixels[row][column], sky, sizeof sky);
            depths[row][column] = view->range;
        }
}

/* A ray through each pixel that it may cover, which needs no clipping. */
void draw_triangle(const float* corners, const float* normal, const uint8_t* colour) {
    const double focus = CANVAS_HEIGHT / 2.0 / tan(camera.fov_y / 2.0);
    const Vector at[] = {seen(corners), seen(corners + 3), seen(corners + 6)};
    const Vector edges[] = {cross(at[0], at[1]), cross(at[1], at[2]), cross(at[2], at[0])};
    const double volume = dot(edges[0], at[2]);
    if (volume <= 0 || fmax(at[0].z, fmax(at[1].z, at[2].z)) <= 0)
        return; /* it faces away, or is behind */

    double left = CANVAS_WIDTH, right = 0, top = CANVAS_HEIGHT, bottom = 0;
    for (int i = 0; i < 3; ++i) {
        const double x = CANVAS_WIDTH / 2.0 + focus * at[i].x / at[i].z;
        const double y = CANVAS_HEIGHT / 2.0 - focus * at[i].y / at[i].z;
        const int is_behind = at[i].z < 0.01;
        left = is_behind ? 0 : fmax(fmin(left, x), 0);
        top = is_behind ? 0 : fmax(fmin(top, y), 0);
        right = is_behind ? CANVAS_WIDTH : fmin(fmax(right, x), CANVAS_WIDTH);
        bottom = is_behind ? CANVAS_HEIGHT : fmin(fmax(bottom, y), CANVAS_HEIGHT);
    }
    const double light = 0.75 + 0.15 * normal[0] - 0.1 * normal[1] + 0.25 * normal[2];
    for (int row = (int)top; row < bottom; ++row)
        for (int column = (int)left; column < right; ++column) {
            const Vector ray = {column + 0.5 - CANVAS_WIDTH / 2.0, CANVAS_HEIGHT / 2.0 - row - 0.5,
                                focus};
            const Vector shares = {dot(edges[0], ray), dot(edges[1], ray), dot(edges[2], ray)};
            if (shares.x < 0 || shares.y < 0 || shares.z < 0) continue;
            const double depth = volume / (shares.x + shares.y + shares.z) * sqrt(dot(ray, ray));
            if (!(depth < depths[row][column])) continue;
            depths[row][column] = (float)depth;
            const double haze = depth / camera.range; /* it must hide all at the range */
            for (int i = 0; i < 3; ++i)
                pixels[row][column][i] =
                    (uint8_t)(fmin(colour[i] * light, 255) * (1 - haze) + sky[i] * haze);
        }
}

void draw_box(const MaleconPose* pose, const float* size, const uint8_t* colour) {
    /* A corner's bits say whether it is at the front, on the left and on top. */
    static const int faces[][4] = {
        {1, 3, 7, 5}, {3, 2, 6, 7}, {2, 0, 4, 6}, {0, 1, 5, 4}, {4, 5, 7, 6}};
    const float east = cosf(pose->heading);
    const float north = sinf(pose->heading);
    const float normals[][3] = {
        {east, north, 0}, {-north, east, 0}, {-east, -north, 0}, {north, -east, 0}, {0, 0, 1}};
    for (int face = 0; face < 5; ++face)
        for (int half = 1; half <= 2; ++half) {
            float corners[3][3];
            for (int i = 0; i < 3; ++i) {
                const int corner = faces[face][i == 0 ? 0 : half + i - 1];
                const float forward = size[0] * ((corner & 1) != 0 ? 0.5f : -0.5f);
                const float left = size[1] * ((corner & 2) != 0 ? 0.5f : -0.5f);
                corners[i][0] = pose->position[0] + forward * east - left * north;
                corners[i][1] = pose->position[1] + forward * north + left * east;
                corners[i][2] = pose->position[2] + ((corner & 4) != 0 ? size[2] : 0);
            }
            draw_triangle(&corners[0][0], normals[face], colour);
        }
}

void write_picture(FILE* file) { fwrite(pixels, sizeof pixels, 1, file); }
