/* A tiny renderer for viewer.c, which stands for your own. */
#ifndef CANVAS_H
#define CANVAS_H

#include <malecon/malecon.h>
#include <stdio.h>

enum { CANVAS_WIDTH = 960, CANVAS_HEIGHT = 360 };

/* The view must be level. */
void begin_picture(const MaleconView* view);
/* `corners` holds x, y and z of each. */
void draw_triangle(const float* corners, const float* normal, const uint8_t* colour);
void draw_box(const MaleconPose* pose, const float* size, const uint8_t* colour);
/* Red, green and blue, row by row. */
void write_picture(FILE* file);

#endif
