// A game that plays itself. In 2D a hero runs through a tile map, takes the coins and pushes through
// a swinging door. In 3D a click shoots a tower down. game.rs makes the same calls in Rust, and
// prints the same.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <carom.h>

#include "hero.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static void check(CaromStatus status) {
  if (status != CAROM_OK) {
    fprintf(stderr, "%s\n", carom_last_error());
    exit(EXIT_FAILURE);
  }
}

// The body keeps its own share of the shape.
static CaromBodyId add2(Carom2World world, Carom2Body body, float x, float y) {
  CaromBodyId id;
  body.position = (Carom2Vector){x, y};
  check(carom2_world_add(world, &body, &id));
  check(carom2_shape_destroy(body.collider.shape));
  return id;
}

static CaromBodyId build_level(Carom2World world) {
  const char *rows[] = {"#                  #", "#     /#           #", "####################"};
  Carom2Shape shape;
  check(carom2_shape_tiles(rows, COUNT(rows), (Carom2Vector){1, 1}, &shape));
  add2(world, carom2_body_new(CAROM_BODY_STATIC, shape), 0, 0);

  for (int index = 0; index < 4; index++) {
    check(carom2_shape_ball(0.3f, &shape));
    Carom2Body coin = carom2_body_new(CAROM_BODY_STATIC, shape);
    coin.collider.sensor = true;
    add2(world, coin, 4 + 4 * (float)index, 1.5f + (float)(index % 2));
  }

  check(carom2_shape_cuboid((Carom2Vector){0.05f, 0.9f}, &shape));
  CaromBodyId door = add2(world, carom2_body_new(CAROM_BODY_DYNAMIC, shape), 13, 2), none = {0};
  Carom2Joint hinge = carom2_joint_hinge(none, door, (Carom2Vector){13, 2.9f});
  hinge.spring = carom2_spring_frequency(0.5f, 0.2f);
  check(carom2_world_add_joint(world, &hinge, NULL));

  check(CAROM2_SHAPE_SPRITE(hero_frames[0], false, &shape));
  Carom2Body hero = carom2_body_new(CAROM_BODY_CHARACTER, shape);
  hero.gait.acceleration = 30;
  return add2(world, hero, 2, 1.5f);
}

// Returns how many coins were taken.
static int play_frame(Carom2World world, CaromBodyId hero, int frame) {
  check(carom2_body_walk(world, hero, (Carom2Vector){4, 0}));
  if (frame == 185) check(carom2_body_try_jump(world, hero, 5, NULL));
  check(carom2_world_step(world));

  Carom2Event events[64];
  size_t count;
  int coins = 0;
  check(carom2_world_events(world, events, COUNT(events), &count));
  for (size_t index = 0; index < count; index++) {
    if (events[index].kind == CAROM_EVENT_ENTER && events[index].b.body.bits == hero.bits) {
      check(carom2_world_remove(world, events[index].a.body));
      coins++;
    }
  }
  return coins;
}

// Halfway through, the game is saved, and goes on in a world that is made from those bytes.
static void save_and_load(Carom2World *world) {
  size_t size;
  check(carom2_world_to_bytes(*world, NULL, 0, &size));
  uint8_t *bytes = malloc(size);
  check(carom2_world_to_bytes(*world, bytes, size, &size));
  check(carom2_world_destroy(*world));
  check(carom2_world_from_bytes(bytes, size, world));
  free(bytes);
}

static void platformer(void) {
  Carom2WorldSettings settings = carom2_world_settings_default();
  settings.gravity.y = -10;
  Carom2World world;
  check(carom2_world_new(&settings, &world));
  CaromBodyId hero = build_level(world);

  int coins = 0;
  for (int frame = 0; frame < 300; frame++) {
    if (frame == 150) save_and_load(&world);
    coins += play_frame(world, hero, frame);
  }

  Carom2BodyState state;
  uint64_t hash;
  check(carom2_body_state(world, hero, &state));
  check(carom2_world_state_hash(world, &hash));
  printf("2D: %d coins, hero at x = %.3f, hash %016" PRIx64 "\n", coins, (double)state.pose.position.x, hash);
  check(carom2_world_destroy(world));
}

static void gallery(void) {
  Carom3WorldSettings settings = carom3_world_settings_default();
  settings.gravity.y = -10;
  Carom3World world;
  Carom3Shape ground, block, ball;
  check(carom3_world_new(&settings, &world));
  check(carom3_shape_half_space((Carom3Vector){0, 1, 0}, &ground));
  check(carom3_shape_cuboid((Carom3Vector){0.25f, 0.25f, 0.25f}, &block));
  check(carom3_shape_ball(0.05f, &ball));
  Carom3Body body = carom3_body_new(CAROM_BODY_STATIC, ground);
  check(carom3_world_add(world, &body, NULL));
  for (int level = 0; level < 6; level++) {
    body = carom3_body_new(CAROM_BODY_DYNAMIC, block);
    body.position.y = 0.25f + 0.5f * (float)level;
    check(carom3_world_add(world, &body, NULL));
  }

  Carom3Camera camera;
  Carom3Picked picked;
  bool found;
  const Carom3Vector eye = {3, 2, 6};
  check(carom3_camera_new((CaromPixel){800, 600}, &camera));
  check(carom3_camera_looking(camera, eye, (Carom3Vector){0, 1, 0}));
  check(carom3_world_pick(world, camera, (CaromPixel){405, 320}, 0, NULL, &picked, &found));
  if (found) {
    const Carom3Vector at = picked.point;
    body = carom3_body_new(CAROM_BODY_DYNAMIC, ball);
    body.position = eye;
    body.velocity = (Carom3Vector){40 * (at.x - eye.x), 40 * (at.y - eye.y), 40 * (at.z - eye.z)};
    body.mass = 0.01f;
    check(carom3_world_add(world, &body, NULL));
  }

  // A renderer would copy each `smooth_pose`.
  size_t moves = 0;
  for (int frame = 0; frame < 100; frame++) {
    Carom3BodyState moved[8];
    size_t count;
    check(carom3_world_advance(world, 0.021f));
    check(carom3_world_moved(world, moved, COUNT(moved), &count));
    moves += count;
  }

  uint64_t hash;
  check(carom3_world_state_hash(world, &hash));
  printf("3D: %zu moves, hash %016" PRIx64 "\n", moves, hash);
  check(carom3_camera_destroy(camera));
  check(carom3_shape_destroy(ground));
  check(carom3_shape_destroy(block));
  check(carom3_shape_destroy(ball));
  check(carom3_world_destroy(world));
}

int main(void) {
  check(carom_set_threads(1));
  platformer();
  gallery();
  return 0;
}
