// Snapshots and scene files, with two threads and a crowd that is large enough to use them.

#include "check.h"

#if DIM == 2
#define Z ""
#define AIM ""
#define OTHER "3"
#else
#define Z ", 0"
#define AIM ", \"target\": [0, 0, 0]"
#define OTHER "2"
#endif

static void snapshots(void) {
  begin(-10);
  ground();
  for (int index = 0; index < 600; index++) {
    put(CAROM_BODY_DYNAMIC, index % 2 ? ball : cube, V(1.1f * (float)(index / 3), 0.5f + (float)(index % 3)));
  }
  steps(3);
  T(World) clone, loaded;
  size_t size;
  OK(C(world_clone)(world, &clone));
  OK(C(world_to_bytes)(world, NULL, 0, &size));
  uint8_t *bytes = malloc(size);
  OK(C(world_to_bytes)(world, bytes, size, &size));
  OK(C(world_from_bytes)(bytes, size, &loaded));
  const uint64_t saved = hash(world);
  steps(1);
  const uint64_t next = hash(world);
  OK(C(world_step)(loaded));
  CHECK(saved != next && hash(loaded) == next);

  FAILS(C(world_restore)(world, bytes, size - 1), INVALID, "world_restore");
  FAILS(C(world_restore)(world, NULL, 0), INVALID, "world_restore");
  CHECK(hash(world) == next);
  OK(C(world_restore)(world, bytes, size));
  OK(C(world_clone_from)(loaded, clone));
  CHECK(hash(world) == saved && hash(loaded) == saved);
  free(bytes);
  OK(C(world_destroy)(clone));
  OK(C(world_destroy)(loaded));
  end();
}

static void replays(void) {
  begin(-10);
  size_t before, after;
  FAILS(C(world_recording)(world, NULL, 0, &before), INVALID, "not recording");
  OK(C(world_start_recording)(world));
  OK(C(world_recording)(world, NULL, 0, &before));
  const uint64_t first = hash(world);
  put(CAROM_BODY_DYNAMIC, ball, V(0, 0));
  steps(2);
  uint8_t bytes[4096];
  T(World) start = {0};
  OK(C(world_recording)(world, bytes, sizeof bytes, &after));
  OK(C(world_from_bytes)(bytes, after, &start));
  CHECK(after > before && hash(start) == first);
  OK(C(world_destroy)(start));
  OK(C(world_stop_recording)(world));
  FAILS(C(world_stop_recording)(world), INVALID, "not recording");
  end();
}

static void scenes(void) {
  const char text[] =
      "{\"bodies\": [{\"name\": \"caf\\u00e9\", \"shape\": {\"type\": \"ball\", \"radius\": 1}, \"position\": [0, 4" Z "],"
      "               \"actions\": [{\"step\": 1, \"set_velocity\": [6, 0" Z "]}]}],"
      " \"joints\": [{\"name\": \"rail\", \"type\": \"slider\", \"b\": \"caf\\u00e9\", \"anchor\": [0, 4" Z "],"
      "               \"axis\": [1, 0" Z "]}],"
      " \"cameras\": [{\"name\": \"main\", \"viewport\": [0, 0, 80, 60], \"position\": [7, 0" Z "]" AIM "}]}";
  CaromBodyId body = no_body;
  CaromJointId joint = {0};
  T(JointState) rail = {0};
  OK(C(scene_parse)(text, strlen(text), ".", &world));
  OK(C(scene_find)(world, "caf\xc3\xa9", &body));
  OK(C(scene_find_joint)(world, "rail", &joint));
  FAILS(C(scene_find)(world, "tea", &body), INVALID, "\"tea\"");
  OK(C(scene_step)(world));
  OK(C(joint_state)(world, joint, &rail));
  NEAR(rail.coordinate, 0.1, 1e-4);

  char name[6];
  size_t count;
  OK(C(scene_name)(world, body, name, sizeof name, NULL));
  CHECK(strcmp(name, "caf\xc3\xa9") == 0);
  FAILS(C(scene_name)(world, body, name, 5, &count), TRUNCATED, "`name`");
  CHECK(strcmp(name, "caf") == 0 && count == 6);

  T(Camera) camera = {0};
  T(Pose) pose = C(pose_at)(V(0, 0));
  OK(C(scene_save)(world, "saved.json"));
  OK(C(world_destroy)(world));
  OK(C(scene_open)("saved.json", &world));
  OK(C(scene_camera)(world, "main", &camera));
  OK(C(camera_pose)(camera, &pose));
  CHECK(pose.position.x == 7);
  OK(C(camera_destroy)(camera));
  OK(C(world_destroy)(world));

  const char other[] = "{\"dimensions\": " OTHER "}";
  FAILS(C(scene_parse)(other, strlen(other), ".", &world), SCENE, "is a " OTHER "D scene");
  FAILS(C(scene_parse)(text, 30, ".", &world), SCENE, "line 1");
}

int main(void) {
  OK(carom_set_threads(2));
  snapshots();
  replays();
  scenes();
  return failures != 0;
}
