// What the tests share. Each program is compiled with DIM as 2 and as 3.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <carom.h>

#if DIM == 2
#define C(name) carom2_##name
#define T(name) Carom2##name
#define V(x, y) ((Carom2Vector){x, y})
#define ALL(value) ((Carom2Vector){value, value})
#define ABOUT_Z(value) (value)
#define Z_OF(spin) (spin)
#else
#define C(name) carom3_##name
#define T(name) Carom3##name
#define V(x, y) ((Carom3Vector){x, y, 0})
#define ALL(value) ((Carom3Vector){value, value, value})
#define ABOUT_Z(value) ((Carom3Vector){0, 0, value})
#define Z_OF(spin) ((spin).z)
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(claim) report(claim, __FILE__, __LINE__, #claim, "")
#define OK(call) expect(call, CAROM_OK, "", __FILE__, __LINE__)
#define FAILS(call, status, words) expect(call, CAROM_ERROR_##status, words, __FILE__, __LINE__)
#define NEAR(value, wanted, slack) near(value, wanted, slack, __FILE__, __LINE__)
#define SAME(a, b) CHECK((a).bits == (b).bits)

static int failures;
static const CaromBodyId no_body = {0};

static inline void report(bool holds, const char *file, int line, const char *what, const char *more) {
  if (holds) return;
  fprintf(stderr, "%s:%d: in %dD: %s%s\n", file, line, DIM, what, more);
  failures++;
}

static inline void expect(CaromStatus status, CaromStatus wanted, const char *words, const char *file, int line) {
  bool holds = status == wanted && strstr(carom_last_error(), words);
  report(holds, file, line, "got ", status == CAROM_OK ? "no error" : carom_last_error());
}

static inline void near(double value, double wanted, double slack, const char *file, int line) {
  char text[64];
  snprintf(text, sizeof text, "%g, not %g", value, wanted);
  report(fabs(value - wanted) <= slack, file, line, "got ", text);
}

// A world and two shapes of half a unit, which `end` destroys.
static T(World) world;
static T(Shape) ball, cube;

static inline void begin(float gravity) {
  T(WorldSettings) settings = C(world_settings_default)();
  settings.gravity.y = gravity;
  OK(C(world_new)(&settings, &world));
  OK(C(shape_ball)(0.5f, &ball));
  OK(C(shape_cuboid)(ALL(0.5f), &cube));
}

static inline void end(void) {
  OK(C(shape_destroy)(ball));
  OK(C(shape_destroy)(cube));
  OK(C(world_destroy)(world));
}

static inline CaromBodyId add(T(Body) body, T(Vector) position) {
  CaromBodyId id = no_body;
  body.position = position;
  OK(C(world_add)(world, &body, &id));
  return id;
}

static inline CaromBodyId put(CaromBodyKind kind, T(Shape) shape, T(Vector) position) {
  return add(C(body_new)(kind, shape), position);
}

// A floor at y = 0.
static inline CaromBodyId ground(void) {
  T(Shape) shape;
  OK(C(shape_half_space)(V(0, 1), &shape));
  CaromBodyId id = put(CAROM_BODY_STATIC, shape, V(0, 0));
  OK(C(shape_destroy)(shape));
  return id;
}

static inline CaromColliderId collider_of(CaromBodyId body) {
  CaromColliderId id = {0};
  OK(C(body_collider)(world, body, &id));
  return id;
}

static inline T(BodyState) state(CaromBodyId body) {
  T(BodyState) own = {0};
  OK(C(body_state)(world, body, &own));
  return own;
}

static inline void steps(int count) {
  while (count-- > 0) OK(C(world_step)(world));
}

static inline uint64_t hash(T(World) of) {
  uint64_t own = 0;
  OK(C(world_state_hash)(of, &own));
  return own;
}

// What a ray from high above meets at this x, just off z = 0.
static inline T(Hit) from_above(float x) {
  T(Ray) ray = {ALL(0.01f), V(0, -1)};
  T(Hit) hit = {0};
  bool found;
  ray.origin.x = x;
  ray.origin.y = 100;
  OK(C(world_cast_ray)(world, ray, NULL, &hit, &found));
  CHECK(found == (hit.part.body.bits != 0));
  return hit;
}
