#ifndef CHECKS_H
#define CHECKS_H

#include <malecon/malecon.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition)

static inline void check(int holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "failed: %s\nlast message: %s\n", what, malecon_message());
    exit(1);
}

static inline int refused(MaleconStatus status, const char* words) {
    return status == MALECON_BAD_INPUT && strstr(malecon_message(), words) != NULL;
}

#endif
