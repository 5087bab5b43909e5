// Cameras, rigs and picking. Each camera shows 10 units from bottom to top, at 60 pixels each.

#include "check.h"

static const CaromPixel size = {800, 600}, middle = {400, 300}, corner = {0, 0};

static T(Camera) make(void) {
  T(Camera) camera = {0};
  OK(C(camera_new)(size, &camera));
#if DIM == 2
  OK(carom2_camera_set_zoom(camera, 60));
#else
  OK(carom3_camera_perspective(camera, 2 * atanf(0.5f), 0.1f, 100));
  OK(carom3_camera_looking(camera, (Carom3Vector){0, 0, 10}, V(0, 0)));
#endif
  return camera;
}

static CaromPixel pixel_of(T(Camera) camera, T(Vector) point) {
  CaromPixel pixel = corner;
  OK(C(camera_world_to_screen)(camera, point, &pixel, NULL));
  return pixel;
}

static T(Pose) pose_of(T(Camera) camera) {
  T(Pose) pose = C(pose_at)(V(0, 0));
  OK(C(camera_pose)(camera, &pose));
  return pose;
}

static void views(void) {
  T(Camera) camera = make(), other = make();
  CaromMatrix matrix;
  NEAR(pixel_of(camera, V(1, 2)).y, 300 - 120, 0.01);
  OK(C(camera_matrix)(camera, CAROM_CLIP_VULKAN | CAROM_CLIP_REVERSED, &matrix));
  NEAR(matrix.elements[5] / matrix.elements[15], -1.0 / 5, 1e-5);
  FAILS(C(camera_matrix)(camera, 3, &matrix), INVALID, "`clip`");

  T(Pose) pose = pose_of(camera);
  pose.position.x = 2;
  OK(C(camera_set_pose)(other, pose));
  OK(C(camera_blend)(camera, other, 0.5f, other));
  NEAR(pixel_of(other, V(0, 0)).x, 400 - 60, 0.01);
  OK(C(camera_set_viewport)(other, (CaromPixel){100, 0}, size, 1));
  OK(C(camera_fit)(other, (T(Aabb)){V(3, 3), V(4, 5)}));
  NEAR(pixel_of(other, V(3.5f, 5)).x, 500, 0.01);
  NEAR(pixel_of(other, V(3.5f, 5)).y, 0, 1);

  T(Shake) shake;
  OK(C(shake_new)(0.5f, 0, CAROM_DEFAULT, CAROM_DEFAULT, &shake));
  OK(C(shake_kick)(shake, 1));
  OK(C(shake_update)(shake, camera, 0.01f, other));
  CHECK(pose_of(other).position.x != 0 && fabsf(pose_of(other).position.x) <= 0.5f);
  OK(C(shake_destroy)(shake));
  OK(C(camera_destroy)(camera));
  OK(C(camera_destroy)(other));
}

static void picking(void) {
  begin(0);
  T(Camera) camera = make();
  CaromBodyId left = put(CAROM_BODY_STATIC, cube, V(0, 0)), right = put(CAROM_BODY_STATIC, cube, V(3, 0));
  put(CAROM_BODY_STATIC, cube, V(30, 0));
  OK(C(body_set_z_order)(world, left, 1));
  T(Picked) picked;
  T(BodyState) seen[3];
  CaromBodyId selected;
  size_t count;
  bool found;
  OK(C(world_pick)(world, camera, middle, 0, NULL, &picked, &found));
  CHECK(found && picked.direct && picked.part.body.bits == left.bits);
  OK(C(world_pick_all)(world, camera, (CaromPixel){400, 336}, 8, NULL, &picked, 1, &count));
  CHECK(count == 1 && !picked.direct);
  OK(C(world_select)(world, camera, (CaromPixel){500, 0}, size, NULL, &selected, 1, &count));
  SAME(selected, right);
  OK(C(world_visible)(world, camera, seen, COUNT(seen), &count));
  CHECK(count == 2 && seen[1].id.bits == left.bits);
  OK(C(camera_set_mask)(camera, 2));
  OK(C(world_pick)(world, camera, middle, 0, NULL, &picked, &found));
  CHECK(!found);

  T(Line) lines[36];
  OK(C(drawing_world)(world, CAROM_MARK_SHAPE, lines, COUNT(lines), &count));
  CHECK(count == 3 * (DIM == 2 ? 4 : 12) && lines->mark == CAROM_MARK_SHAPE && lines->body.bits == left.bits);
  OK(C(camera_destroy)(camera));
  end();
}

#if DIM == 2
static void rigs(void) {
  Carom2Camera camera = make();
  Carom2Vector point;
  CaromPixel remainder;
  float zoom;
  OK(carom2_camera_zoom_about(camera, corner, 2));
  OK(carom2_camera_drag(camera, (CaromPixel){0, 120}));
  OK(carom2_camera_zoom(camera, &zoom));
  OK(carom2_camera_screen_to_world(camera, corner, &point));
  CHECK(zoom == 120);
  NEAR(point.y, 5 + 1, 1e-4);
  OK(carom2_camera_set_y_down(camera, true));
  OK(carom2_camera_set_position(camera, V(0.25f / 120, 0)));
  OK(carom2_camera_snapped(camera, camera, &remainder));
  NEAR(remainder.x, -0.25, 1e-3);
  NEAR(pixel_of(camera, V(0, 1)).y, 420, 1e-3);

  Carom2Follow follow;
  OK(carom2_follow_new(0, V(1, 1), 0, &(Carom2Aabb){V(-50, -50), V(50, 50)}, &follow));
  OK(carom2_follow_update(follow, camera, V(0, 0), 0.1f));
  OK(carom2_follow_update(follow, camera, V(5, 0), 0.1f));
  NEAR(pose_of(camera).position.x, 4, 1e-4);
  OK(carom2_follow_shift(follow, V(0, 10)));
  OK(carom2_follow_reset(follow));
  OK(carom2_follow_update(follow, camera, V(0, 99), 0.1f));
  NEAR(pose_of(camera).position.y, 60 - 2.5, 1e-4);
  OK(carom2_follow_destroy(follow));
  OK(carom2_camera_destroy(camera));
}
#else
static void spaces(void) {
  Carom3Camera camera = make();
  Carom3Vector point;
  Carom3Ray ray;
  CaromMatrix view, projection, local;
  CaromPixel pixel;
  bool found;
  OK(carom3_camera_world_to_screen(camera, (Carom3Vector){0, 0, 20}, &pixel, &found));
  CHECK(!found);
  OK(carom3_camera_screen_to_world(camera, corner, 10, &point));
  NEAR(point.y, 5, 1e-4);
  OK(carom3_camera_orthographic(camera, 4, 0, 100));
  OK(carom3_camera_view_matrix(camera, &view));
  OK(carom3_camera_projection_matrix(camera, CAROM_CLIP_OPENGL, &projection));
  OK(carom3_camera_local_matrix(camera, carom3_pose_at(V(0, 1)), CAROM_CLIP_WGPU, &local));
  CHECK(view.elements[14] == -10 && projection.elements[5] == 0.5f && local.elements[13] == 0.5f);
  OK(carom3_camera_set_position(camera, V(0, 0)));
  OK(carom3_camera_facing(camera, V(1, 0), V(0, -1)));
  OK(carom3_camera_ray(camera, corner, &ray));
  NEAR(ray.direction.x, 1, 1e-5);
  NEAR(ray.origin.y, -2, 1e-5);
  OK(carom3_camera_destroy(camera));
}

static void rigs(void) {
  spaces();
  begin(0);
  const CaromPixel quarter_turn = {acosf(0) / 0.0025f, 0};
  Carom3Camera camera = make(), clear = make();
  Carom3FirstPerson eye;
  Carom3Vector heading;
  OK(carom3_first_person_new(camera, &eye));
  OK(carom3_first_person_look(eye, quarter_turn));
  OK(carom3_first_person_heading(eye, 0, 1, &heading));
  OK(carom3_first_person_set_position(eye, V(0, 2)));
  OK(carom3_first_person_apply(eye, clear));
  OK(carom3_first_person_destroy(eye));
  NEAR(heading.x, 1, 1e-4);
  NEAR(pixel_of(clear, V(5, 2)).y, 300, 0.01);

  Carom3Orbit orbit;
  OK(carom3_orbit_new(camera, &orbit));
  OK(carom3_orbit_follow(orbit, V(0, 0), 0));
  OK(carom3_orbit_drag(orbit, camera, (CaromPixel){0, 60}));
  OK(carom3_orbit_shift(orbit, V(0, 2)));
  OK(carom3_orbit_pitch_range(orbit, 0, 1));
  OK(carom3_orbit_distance_range(orbit, 1, 15));
  OK(carom3_orbit_look(orbit, (CaromPixel){quarter_turn.x, 99}));
  OK(carom3_orbit_dolly(orbit, 2));
  OK(carom3_orbit_apply(orbit, camera));
  OK(carom3_orbit_destroy(orbit));
  NEAR(pose_of(camera).position.x, -15, 1e-3);
  NEAR(pose_of(camera).position.y, 3, 1e-3);

  Carom3Boom boom;
  Carom3Shape wall;
  OK(carom3_shape_half_space(V(1, 0), &wall));
  put(CAROM_BODY_STATIC, wall, V(-4, 0));
  OK(carom3_shape_destroy(wall));
  OK(carom3_boom_new(&boom));
  OK(carom3_boom_update(boom, world, camera, V(0, 3), NULL, 0.1f, clear));
  OK(carom3_boom_destroy(boom));
  CHECK(pose_of(clear).position.x >= -4 && pose_of(clear).position.x < -3.5f);
  OK(carom3_camera_destroy(camera));
  OK(carom3_camera_destroy(clear));
  end();
}
#endif

int main(void) {
  OK(carom_set_threads(1));
  views();
  picking();
  rigs();
  return failures != 0;
}
