/* Written by carom sprite. A pixel is 0.125, y is up, and areas are positive. */
#ifndef HERO_COLLIDERS_H
#define HERO_COLLIDERS_H

typedef struct { float x, y; } hero_vector;

typedef struct { const hero_vector *vertices; int count; } hero_polygon;
typedef struct { const char *name; hero_vector min, max; } hero_box;
typedef struct {
    const char *name;
    int width, height; /* untrimmed, in pixels */
    const hero_polygon *polygons;
    int polygon_count, hole_count; /* the holes follow the polygons */
    hero_vector center;
    float radius; /* 0 unless it is a circle */
    const hero_box *boxes;
    int box_count;
    unsigned duration_ms; /* 0 if unknown */
} hero_frame;
typedef struct {
    const char *name;
    const int *frames;
    int frame_count;
    const char *direction;
    unsigned repeat; /* passes; 0 for ever */
} hero_animation;

enum { hero_frame_count = 1 };
enum { hero_animation_count = 0 };

static const hero_vector hero_vertices[] = {
    {-0.375f, 0.125f}, {-0.25f, 0.0f}, {0.25f, 0.0f}, {0.375f, 0.125f},
    {-0.25f, -0.5f}, {0.25f, -0.5f}, {0.25f, 0.0f}, {-0.25f, 0.0f},
    {-0.25f, 0.25f}, {-0.125f, 0.125f}, {0.125f, 0.125f}, {0.25f, 0.375f}, {-0.125f, 0.5f}
};

static const hero_polygon hero_polygons[] = {
    {hero_vertices + 0, 4},
    {hero_vertices + 4, 4},
    {hero_vertices + 8, 5}
};

static const hero_box hero_boxes[] = {
    {0, {0, 0}, {0, 0}}
};

static const hero_frame hero_frames[] = {
    {"stand", 6, 8, hero_polygons + 0, 3, 0, {0.0f, 0.0f}, 0.0f, hero_boxes + 0, 0, 0}
};

static const int hero_animation_frames[] = {
    0
};

static const hero_animation hero_animations[] = {
    {0, hero_animation_frames, 0, 0, 0}
};

#endif
