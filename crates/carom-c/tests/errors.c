// Mistakes are errors with a message, and change nothing.

#include <pthread.h>
#include <sys/stat.h>

#include "check.h"

static void bad_handles(void) {
  begin(0);
  T(World) other;
  FAILS(C(world_step)((T(World)){0}), NULL, "world_step: `world` is null");
  FAILS(C(world_destroy)((T(World)){0}), NULL, "`world`");
  FAILS(C(world_step)((T(World)){0xdeadbeef}), INVALID, "no handle");
  FAILS(C(world_step)((T(World)){ball.bits}), INVALID, "Shape, not a Carom");
#if DIM == 2
  FAILS(carom3_world_destroy((Carom3World){world.bits}), INVALID, "Carom2World, not a Carom3World");
#else
  FAILS(carom2_shape_destroy((Carom2Shape){ball.bits}), INVALID, "Carom3Shape, not a Carom2Shape");
#endif
  OK(C(world_clone)(world, &other));
  T(World) gone = other;
  OK(C(world_destroy)(other));
  OK(C(world_clone)(world, &other));
  FAILS(C(world_step)(gone), STALE, "destroyed");
  FAILS(C(world_destroy)(gone), STALE, "destroyed");
  OK(C(world_clone_from)(other, other));
  OK(C(world_destroy)(other));
  end();

  T(Body) body = C(body_new)(CAROM_BODY_DYNAMIC, ball);
  begin(0);
  FAILS(C(world_add)(world, &body, NULL), STALE, "`shape`");
  body.collider.shape.bits = 0;
  FAILS(C(world_add)(world, &body, NULL), NULL, "`shape`");
  end();
}

static void bad_ids(void) {
  begin(0);
  CaromBodyId body = put(CAROM_BODY_DYNAMIC, ball, V(0, 0));
  CaromColliderId collider = collider_of(body);
  CaromJointId joint;
  T(Joint) hinge = C(joint_hinge)(no_body, body, V(0, 0));
  OK(C(world_add_joint)(world, &hinge, &joint));
  OK(C(world_remove)(world, body));
  T(BodyState) own;
  T(ColliderState) place;
  T(JointState) load;
  FAILS(C(body_state)(world, no_body, &own), NULL, "`body` is null");
  FAILS(C(collider_state)(world, collider, &place), STALE, "`collider`");
  FAILS(C(joint_state)(world, joint, &load), STALE, "`joint`");
  FAILS(C(world_add_joint)(world, &hinge, NULL), STALE, "stale");

  // No number that is near a removed id names its empty slot, or the next body in it.
  for (int bit = 0; bit < 64; bit++) {
    for (int sign = -1; sign <= 1; sign++) {
      CaromBodyId forged = {body.bits + (uint64_t)sign * (UINT64_C(1) << bit)};
      CaromStatus status = C(body_wake)(world, forged);
      CHECK(status != CAROM_OK && status != CAROM_ERROR_PANIC);
    }
  }
  put(CAROM_BODY_DYNAMIC, ball, V(0, 0));
  FAILS(C(body_state)(world, body, &own), STALE, "`body`");
  FAILS(C(body_set_velocity)(world, body, V(1, 0)), STALE, "`body`");
  end();
}

static void bad_values(void) {
  begin(0);
  CaromBodyId id = put(CAROM_BODY_DYNAMIC, ball, V(0, 0));
  const uint64_t before = hash(world);
  const T(Vector) point = V(0, 0);
  T(Shape) shape = {0};
  FAILS(C(shape_ball)(-1, &shape), INVALID, "`radius`");
  FAILS(C(shape_ball)(1, NULL), NULL, "`made`");
  FAILS(C(shape_convex)(NULL, 3, &shape), NULL, "`points`");
  FAILS(C(shape_convex)(NULL, 0, &shape), INVALID, "`points`");
  FAILS(C(shape_convex)(&point, SIZE_MAX, &shape), INVALID, "cannot have");
  CHECK(shape.bits == 0);
  FAILS(C(body_set_velocity)(world, id, V(NAN, 0)), INVALID, "`velocity`");
  FAILS(C(body_set_kind)(world, id, 3), INVALID, "`kind` is 3");
  FAILS(C(body_set_locked_axes)(world, id, 64), INVALID, "`axes` is 64");
  FAILS(C(body_walk)(world, id, V(1, 0)), INVALID, "character");
  FAILS(C(world_add)(world, NULL, NULL), NULL, "`body`");

  T(Body) body = {.kind = CAROM_BODY_STATIC};
  FAILS(C(world_add)(world, &body, NULL), INVALID, "body_new");
  body = C(body_new)(CAROM_BODY_DYNAMIC, ball);
  body.collider.material.friction_rule = 77;
  FAILS(C(world_add)(world, &body, NULL), INVALID, "`friction_rule`");
  T(Joint) weld = C(joint_fixed)(no_body, id, point);
  weld.motor = C(motor_speed)(1, 1);
  FAILS(C(world_add_joint)(world, &weld, NULL), INVALID, "`motor`");
  FAILS(C(scene_open)("\xff", &world), INVALID, "UTF-8");
  FAILS(C(scene_open)("absent.json", &world), SCENE, "absent.json");
  FAILS(carom_set_threads(0), INVALID, "`count`");
  FAILS(carom_set_threads(3), INVALID, "cannot be set");
  CHECK(hash(world) == before);
  end();
}

static void lists_that_do_not_fit(void) {
  begin(0);
  CaromBodyId first = put(CAROM_BODY_STATIC, ball, V(0, 0));
  put(CAROM_BODY_STATIC, ball, V(2, 0));
  T(BodyState) *one = malloc(sizeof *one);
  size_t count = 0;
  OK(C(world_bodies)(world, NULL, 0, &count));
  CHECK(count == 2);
  FAILS(C(world_bodies)(world, NULL, 2, &count), NULL, "`bodies`");
  FAILS(C(world_bodies)(world, one, 1, &count), TRUNCATED, "room for 1, but there are 2");
  SAME(one->id, first);
  free(one);
  end();
}

// Steps until the world is destroyed under it.
static void *step_on(void *status) {
  CHECK(carom_last_error()[0] == '\0');
  while ((*(CaromStatus *)status = C(world_step)(world)) == CAROM_OK) sched_yield();
  return NULL;
}

static void a_world_shared_by_threads(void) {
  begin(-10);
  CaromBodyId body = put(CAROM_BODY_DYNAMIC, ball, V(0, 0));
  pthread_t threads[2];
  CaromStatus statuses[2];
  for (int own = 0; own < 2; own++) CHECK(pthread_create(&threads[own], NULL, step_on, &statuses[own]) == 0);
  while (state(body).pose.position.y > -1) sched_yield();
  end();
  for (int own = 0; own < 2; own++) {
    CHECK(pthread_join(threads[own], NULL) == 0 && statuses[own] == CAROM_ERROR_STALE);
  }
}

// Traces two frames of art, each one solid pixel.
static void *load_art(void *status) {
  const unsigned char tga[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 0, 0, 0, 255};
  const char text[] = "{\"bodies\": [{\"position\": [0, 0], \"shape\": {\"type\": \"sprite\", \"file\": \"art\"}}]}";
  mkdir("art", 0777);
  for (int frame = 0; frame < 2; frame++) {
    FILE *file = fopen(frame ? "art/b.tga" : "art/a.tga", "wb");
    CHECK(file && fwrite(tga, sizeof tga, 1, file) == 1 && fclose(file) == 0);
  }
  Carom2World loaded = {0};
  OK(carom2_scene_parse(text, strlen(text), ".", &loaded));
  OK(carom2_world_destroy(loaded));
  return status;
}

static void a_loading_thread_does_not_wait_for_this_one(void) {
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, load_art, NULL) == 0 && pthread_join(thread, NULL) == 0);
}

int main(void) {
  OK(carom_set_threads(1));
  CHECK(strcmp(carom_version(), VERSION) == 0);
  bad_handles();
  bad_ids();
  bad_values();
  lists_that_do_not_fit();
  a_world_shared_by_threads();
  a_loading_thread_does_not_wait_for_this_one();
  return failures != 0;
}
