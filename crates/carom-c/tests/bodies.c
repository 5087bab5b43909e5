// Worlds, bodies, colliders, events and characters, against closed forms.

#include "check.h"

static void a_fall(void) {
  begin(0);
  CaromBodyId body = put(CAROM_BODY_DYNAMIC, ball, V(0, 0));
  put(CAROM_BODY_STATIC, ball, V(5, 0));
  T(WorldSettings) settings;
  T(Report) last;
  T(BodyState) moved[2];
  size_t count;
  double time;
  OK(C(world_set_gravity)(world, V(0, -8)));
  OK(C(world_set_timestep)(world, 0.125f));
  OK(C(world_settings)(world, &settings));
  CHECK(settings.gravity.y == -8 && settings.timestep == 0.125f && settings.sleep);
  OK(C(world_advance)(world, 0.5f));
  OK(C(world_report)(world, &last));
  OK(C(world_time)(world, &time));
  CHECK(last.steps == 4 && last.held_time == 0 && time == 0.5);
  OK(C(world_set_blend)(world, 0));
  OK(C(world_moved)(world, moved, COUNT(moved), &count));
  CHECK(count == 1 && moved->kind == CAROM_BODY_DYNAMIC && moved->is_enabled && !moved->is_asleep);
  NEAR(moved->pose.position.y, -4 * 0.5 * 0.5, 1e-5);
  NEAR(moved->smooth_pose.position.y, -4 * 0.375 * 0.375, 1e-5);

  T(DVector) far = {.x = 1e7 + 0.25}, read;
  T(Vector) shift;
  OK(C(body_set_absolute_position)(world, body, far));
  OK(C(world_set_origin)(world, (T(DVector)){.x = 1e7}, &shift));
  OK(C(world_origin)(world, &read));
  CHECK(read.x == 1e7 && shift.x == -1e7f && state(body).pose.position.x == 0.25f);
  OK(C(body_absolute_position)(world, body, &read));
  CHECK(read.x == far.x);
  end();
}

static void forces(void) {
  begin(0);
  T(Body) given = C(body_new)(CAROM_BODY_DYNAMIC, cube);
  given.mass = 6; // The inertia of a unit cube is then 1.
  CaromBodyId body = add(given, V(0, 0));
  T(Vector) velocity;
  OK(C(body_apply_impulse)(world, body, V(6, 0)));
  OK(C(body_apply_impulse_at)(world, body, V(0, 6), V(0.5f, 0)));
  OK(C(body_apply_angular_impulse)(world, body, ABOUT_Z(-1)));
  OK(C(body_velocity_at)(world, body, V(1, 0), &velocity));
  NEAR(velocity.x, 1, 1e-5);
  NEAR(velocity.y, 1 + 2, 1e-5);

  OK(C(body_set_velocity)(world, body, V(0, 0)));
  OK(C(body_set_angular_velocity)(world, body, ABOUT_Z(0)));
  OK(C(body_add_force)(world, body, V(360, 0)));
  OK(C(body_add_force_at)(world, body, V(0, 360), V(0.5f, 0)));
  OK(C(body_add_torque)(world, body, ABOUT_Z(-60)));
  steps(1);
  NEAR(state(body).velocity.x, 1, 1e-4);
  NEAR(Z_OF(state(body).angular_velocity), 2, 1e-4);
  OK(C(body_set_damping)(world, body, 1));
  OK(C(body_set_angular_damping)(world, body, 2));
  steps(60);
  NEAR(state(body).velocity.x, exp(-1), 1e-3);
  NEAR(Z_OF(state(body).angular_velocity), 2 * exp(-2), 1e-3);

  OK(C(body_set_lock_rotation)(world, body, true));
  OK(C(body_set_locked_axes)(world, body, CAROM_AXIS_X));
  OK(C(body_set_damping)(world, body, 0));
  OK(C(body_set_velocity)(world, body, V(0, 0)));
  OK(C(body_set_gravity)(world, body, C(gravity_uniform)(V(60, 60))));
  OK(C(body_set_gravity_scale)(world, body, 2));
  steps(1);
  NEAR(state(body).velocity.x, 0, 1e-3);
  NEAR(state(body).velocity.y, 2, 1e-3);
  NEAR(Z_OF(state(body).angular_velocity), 0, 0);
  end();
}

static void edits(void) {
  begin(0);
  CaromBodyId body = add(C(body_empty)(CAROM_BODY_KINEMATIC), V(0, 0));
  T(Collider) given = C(collider_new)(cube);
  CaromColliderId ids[2], listed[2];
  OK(C(world_add_collider)(world, body, &given, &ids[0]));
  given.pose = C(pose_at)(V(2, 0));
  given.density = 3;
  given.user_data = 7;
  OK(C(world_add_collider)(world, body, &given, &ids[1]));
  size_t count;
  OK(C(body_colliders)(world, body, listed, 2, &count));
  CHECK(count == 2 && memcmp(ids, listed, sizeof ids) == 0);

  OK(C(body_set_unstoppable)(world, body, true));
  OK(C(body_steer_to)(world, body, C(pose_at)(V(0, 1))));
  steps(2);
  T(ColliderState) place;
  OK(C(collider_state)(world, ids[1], &place));
  CHECK(place.body.bits == body.bits && place.user_data == 7 && place.pose.position.x == 2);
  NEAR(place.bounds.max.y, 1.5, 1e-4);

  float mass;
  T(Vector) center;
  OK(C(body_set_kind)(world, body, CAROM_BODY_DYNAMIC));
  OK(C(body_set_pose)(world, body, C(pose_at)(V(5, 5))));
  OK(C(body_set_position)(world, body, V(1, 0)));
  OK(C(body_set_mass)(world, body, 9));
  OK(C(body_set_center_of_mass)(world, body, V(-3, 0)));
  OK(C(body_mass)(world, body, &mass));
  OK(C(body_center_of_mass)(world, body, &center));
  CHECK(mass == 9 && center.x == -2);
  OK(C(body_reset_mass)(world, body));
  OK(C(body_center_of_mass)(world, body, &center));
  NEAR(center.x, 1 + 1.5, 1e-5);

  const uint64_t before = hash(world);
  OK(C(collider_description)(world, ids[1], &given));
  OK(C(world_edit_collider)(world, ids[1], &given));
  CHECK(hash(world) == before && given.density == 3 && given.shape.bits == 0);
  given.sensor = true;
  OK(C(world_edit_collider)(world, ids[1], &given));
  OK(C(body_mass)(world, body, &mass));
  NEAR(mass, 1, 1e-5);

  T(Aabb) bounds;
  OK(C(world_remove_collider)(world, ids[1]));
  OK(C(body_bounds)(world, body, &bounds));
  NEAR(bounds.max.x, 1.5, 1e-4);
  OK(C(world_set_shape)(world, ids[0], ball));
  NEAR(from_above(1.3f).point.y, 0.4, 1e-3);
  OK(C(body_set_detail)(world, body, CAROM_DETAIL_BOX));
  NEAR(from_above(1.3f).point.y, 0.5, 1e-3);
  OK(C(body_set_user_data)(world, body, 11));
  OK(C(body_set_enabled)(world, body, false));
  CHECK(state(body).user_data == 11 && !state(body).is_enabled && from_above(1).part.body.bits == 0);
  end();
}

static void events_and_contacts(void) {
  begin(0);
  CaromBodyId floor = ground(), ghost = put(CAROM_BODY_STATIC, cube, V(0, 4));
  T(Material) rubber = C(material_default)();
  rubber.restitution = 0.5f;
  OK(C(world_set_piece_material)(world, collider_of(floor), 0, &rubber));
  T(Body) given = C(body_new)(CAROM_BODY_STATIC, cube);
  given.collider.sensor = true;
  CaromBodyId gate = add(given, V(0, 7));
  given = C(body_new)(CAROM_BODY_DYNAMIC, ball);
  given.velocity.y = -900;
  CaromBodyId shot = add(given, V(0, 9.5f));
  OK(C(world_ignore_pair)(world, shot, ghost, true));
  steps(1);
  T(Event) events[8];
  size_t count;
  OK(C(world_events)(world, events, COUNT(events), &count));
  CHECK(count == 4 && events[0].kind == CAROM_EVENT_ENTER && events[1].kind == CAROM_EVENT_EXIT);
  CHECK(events[2].kind == CAROM_EVENT_BEGIN && events[3].kind == CAROM_EVENT_END);
  CHECK(events[0].a.body.bits == gate.bits && events[0].b.body.bits == shot.bits);
  NEAR(events[2].time, 0.01, 1e-5);
  NEAR(events[2].speed, 900, 0.1);
  NEAR(state(shot).velocity.y, 450, 0.1);

  CaromBodyId box = put(CAROM_BODY_DYNAMIC, cube, V(5, 0.5f));
  OK(C(world_set_gravity)(world, V(0, -6)));
  steps(90);
  T(BodyContact) contacts[4];
  float borne = 0;
  OK(C(body_contacts)(world, box, contacts, COUNT(contacts), &count));
  while (count-- > 0) borne += contacts[count].other.body.bits == floor.bits ? contacts[count].impulse.y : 0;
  NEAR(borne, 6.0 / 60, 1e-3);
  CHECK(state(box).is_asleep);
  OK(C(body_wake)(world, box));
  CHECK(!state(box).is_asleep);
  end();
}

static void fields(void) {
  begin(-10);
  T(Shape) pool;
  OK(C(shape_cuboid)(ALL(5), &pool));
  T(Body) given = C(body_new)(CAROM_BODY_STATIC, pool);
  given.collider.water = C(water_new)(4);
  add(given, V(0, -5));
  CaromBodyId cork = put(CAROM_BODY_DYNAMIC, ball, V(0, 0.2f));
  given = C(body_new)(CAROM_BODY_STATIC, pool);
  given.collider.gravity_field = C(gravity_toward)(V(0, 0), 8);
  given.collider.gravity_field.inverse_square = 1;
  CaromColliderId planet = collider_of(add(given, V(20, 0)));
  OK(C(shape_destroy)(pool));
  OK(C(collider_description)(world, planet, &given.collider));
  OK(C(world_edit_collider)(world, planet, &given.collider));
  steps(300);
  float share;
  T(Vector) gravity;
  OK(C(body_immersion)(world, cork, &share));
  NEAR(share, 0.25, 0.01);
  OK(C(world_gravity_at)(world, V(22, 0), &gravity));
  NEAR(gravity.x, -2, 1e-4);

  T(Pushed) pushed[2];
  size_t count;
  float mass;
  OK(C(world_explode)(world, V(-2, 0.2f), 5, 3, NULL, pushed, COUNT(pushed), &count));
  OK(C(body_mass)(world, cork, &mass));
  CHECK(count == 1 && pushed->body.bits == cork.bits && pushed->impulse.x > 0);
  NEAR(state(cork).velocity.x, pushed->impulse.x / mass, 1e-3);
  end();
}

static T(Footing) footing(CaromBodyId hero) {
  T(Footing) own = {0};
  OK(C(body_footing)(world, hero, &own));
  return own;
}

static void characters(void) {
  begin(-10);
  CaromBodyId floor = ground(), hero = put(CAROM_BODY_CHARACTER, cube, V(0, 0.5f));
  T(Shape) tower;
  OK(C(shape_cuboid)(ALL(2), &tower));
  CaromBodyId wall = put(CAROM_BODY_STATIC, tower, V(4.5f, 2));
  OK(C(body_walk)(world, hero, V(3, 0)));
  steps(30);
  NEAR(state(hero).pose.position.x, 1.5, 0.01);
  SAME(footing(hero).ground.part.body, floor);
  steps(30);
  SAME(footing(hero).wall.part.body, wall);

  bool did;
  T(Vector) up;
  OK(C(body_up)(world, hero, &up));
  OK(C(body_try_jump)(world, hero, 6, &did));
  steps(6);
  CHECK(did && up.y == 1 && !footing(hero).ground.touches);
  OK(C(body_try_jump)(world, hero, 6, &did));
  CHECK(!did);
  OK(C(body_cut_jump)(world, hero, 0.5f, &did));
  NEAR(state(hero).velocity.y, (6 - 1) * 0.5, 0.05);
  OK(C(body_wall_jump)(world, hero, 4, 5, &did));
  CHECK(did && state(hero).velocity.x < 0);

  OK(C(body_walk)(world, hero, V(0, 0)));
  OK(C(body_climb)(world, hero, V(0, 1)));
  steps(10);
  OK(C(body_is_climbing)(world, hero, &did));
  CHECK(did);
  NEAR(state(hero).velocity.y, 1, 1e-3);
  OK(C(body_let_go)(world, hero));
  T(Gait) gait = C(gait_default)();
  gait.fall_speed = 0.5f;
  OK(C(body_set_gait)(world, hero, &gait));
  steps(10);
  NEAR(state(hero).velocity.y, -0.5, 1e-3);
  OK(C(body_jump)(world, hero, 3));
  NEAR(state(hero).velocity.y, 3, 1e-3);

  T(Body) ledge = C(body_new)(CAROM_BODY_STATIC, cube);
  ledge.collider.one_way = V(0, 1);
  add(ledge, V(-5, 2));
  hero = put(CAROM_BODY_CHARACTER, cube, V(-5, 3));
  steps(10);
  NEAR(state(hero).pose.position.y, 3, 0.02);
  OK(C(body_drop_through)(world, hero));
  steps(60);
  NEAR(state(hero).pose.position.y, 0.5, 0.02);
  put(CAROM_BODY_STATIC, tower, V(-5, 3.2f));
  FAILS(C(world_set_shape)(world, collider_of(hero), tower), NO_ROOM, "no room");

  T(Placed) ghost = C(shape_at)(cube, V(9, 0.5f));
  T(Footing) touched;
  T(Vector) position;
  OK(C(world_move_and_slide)(world, &ghost, V(-5, -1), &gait, NULL, &position, &touched));
  NEAR(position.x, 7, 0.02);
  SAME(touched.wall.part.body, wall);
  OK(C(shape_destroy)(tower));
  end();
}

int main(void) {
  OK(carom_set_threads(1));
  a_fall();
  forces();
  edits();
  events_and_contacts();
  fields();
  characters();
  return failures != 0;
}
