// Each shape has its top where it was told, and each query gives its closed form.

#include "check.h"

// Puts a shape at the origin in place of the last, and destroys its handle.
static CaromColliderId show(T(Shape) shape) {
  T(BodyState) last;
  size_t count;
  OK(C(world_bodies)(world, &last, 1, &count));
  if (count > 0) OK(C(world_remove)(world, last.id));
  CaromBodyId body = put(CAROM_BODY_STATIC, shape, V(0, 0));
  OK(C(shape_destroy)(shape));
  return collider_of(body);
}

#define TOP(make, x, height) (OK(make), show(shape), NEAR(from_above(x).point.y, height, 1e-3))

static void solids(void) {
  begin(0);
  T(Shape) shape;
  T(Aabb) bounds;
  const T(Vector) corners[] = {V(0, 0), V(0, 2), V(2, 0), ALL(0.5f)};
  const T(ShapePart) parts[] = {{cube, C(pose_at)(V(0, 0))}, {ball, C(pose_at)(V(3, 1))}};
  TOP(C(shape_capsule)(V(0, 0), V(2, 0), 0.75f, &shape), 1, 0.75);
  TOP(C(shape_compound)(parts, COUNT(parts), &shape), 3, 1.5);
  CHECK(from_above(3).part.piece == 1);
  TOP(C(shape_rounded)(cube, 0.25f, &shape), 0, 0.75);
  TOP(C(shape_scaled)(cube, ALL(4), &shape), 1.5f, 2);
  TOP(C(shape_convex)(corners, COUNT(corners), &shape), 0.5f, DIM == 2 ? 1.5 : 1.48);
  OK(C(shape_segment)(V(0, 1), V(2, 3), &shape));
  OK(C(shape_bounds)(shape, C(pose_at)(V(1, 1)), &bounds));
  CHECK(bounds.min.y == 2 && bounds.max.x == 3);
  OK(C(shape_destroy)(shape));
  CHECK(C(pose_to_world)(parts[1].pose, V(1, 0)).x == 4 && C(pose_to_local)(parts[1].pose, V(1, 0)).x == -2);
#if DIM == 2
  TOP(carom2_shape_polyline(corners + 1, 2, &shape), 0.5f, 1.5);
  TOP(carom2_shape_closed_polyline((Carom2Vector[]){{0, 2}, {0, 0}, {2, 0}}, 3, &shape), 0.5f, 1.5);
  TOP(carom2_shape_polygons(&(Carom2Polygon){corners, 3}, 1, false, 5, 1, 2, &shape), 5, 3);
  OK(carom2_shape_polygons(NULL, 0, false, 0, 0, 0, &shape));
  CHECK(shape.bits == 0);
  FAILS(carom2_shape_polygons(&(Carom2Polygon){corners, -1}, 1, false, 0, 0, 0, &shape), INVALID, "`vertices`");
#else
  const Carom3Vector vertices[] = {{-1, 0, -1}, {-1, 0, 1}, {1, 2, 0}};
  TOP(carom3_shape_cylinder(2, 1, &shape), 0.9f, 2);
  TOP(carom3_shape_cone(2, 1, &shape), 0.5f, 0);
  TOP(carom3_shape_mesh(vertices, 3, (uint32_t[]){0, 1, 2}, 3, &shape), 0.5f, 1.5);
  FAILS(carom3_shape_mesh(vertices, 3, (uint32_t[]){0, 1}, 2, &shape), INVALID, "`indices`");
  FAILS(carom3_shape_mesh(vertices, 3, (uint32_t[]){0, 1, 3}, 3, &shape), INVALID, "3");
#endif
  end();
}

static void terrain(void) {
  begin(0);
  T(Shape) shape, plain;
  T(Voxel) voxels[] = {{{.y = 0}, 1}, {{.y = 1}, 2}};
  T(Cell) cell;
  CaromPaletteIndex index;
  bool found;
  OK(C(shape_voxels)(voxels, COUNT(voxels), ALL(2), &plain));
  OK(C(shape_with_palette)(plain, &(T(PaletteEntry)){2, C(material_default)()}, 1, &shape));
  CaromColliderId collider = show(shape);
  OK(C(shape_voxel_of)(plain, from_above(1).part.piece, &cell, &found));
  OK(C(shape_palette_index)(plain, from_above(1).part.piece, &index));
  CHECK(found && cell.y == 1 && index == 2 && from_above(1).point.y == 4);
  OK(C(shape_destroy)(plain));
  voxels[1].index = 256;
  FAILS(C(world_set_voxels)(world, collider, voxels, 2), INVALID, "`index`");
  voxels[1].index = CAROM_PALETTE_EMPTY;
  OK(C(world_set_voxels)(world, collider, voxels, 2));
  NEAR(from_above(1).point.y, 2, 1e-4);

  const float heights[] = {0, 1, 3, 0, 1, 3};
#if DIM == 2
  Carom2FieldIndex second = 1, read;
  OK(carom2_shape_height_field(heights, 3, 2, &shape));
#else
  Carom3FieldIndex second = {1, 0}, read;
  FAILS(carom3_shape_height_field(heights, 6, 0, 2, 100, &shape), INVALID, "`heights`");
  OK(carom3_shape_height_field(heights, 6, 3, 2, 100, &shape));
#endif
  collider = show(shape);
  NEAR(from_above(3).point.y, 2, 1e-3);
  OK(C(world_set_heights)(world, collider, &(T(Height)){second, 5}, 1));
  float height;
  OK(C(collider_shape)(world, collider, &shape));
  OK(C(shape_height_at)(shape, V(3, 0), &height, &found));
  NEAR(height, 4, 1e-3);
  OK(C(shape_field_cell_of)(shape, from_above(3).part.piece, &read, &found));
  CHECK(found && memcmp(&read, &second, sizeof read) == 0);
  OK(C(shape_destroy)(shape));
  OK(C(world_set_field_cells)(world, collider, &(T(FieldCell)){second, CAROM_PALETTE_EMPTY}, 1));
  CHECK(from_above(3).part.body.bits == 0);
  end();
}

#if DIM == 2
static void tiles(void) {
  begin(0);
  Carom2Shape shape, wedge;
  TOP(carom2_shape_tiles((const char *[]){" /", "##"}, 2, V(1, 1), &shape), 1.25f, 1.25);
  FAILS(carom2_shape_tiles((const char *[]){"#", NULL}, 2, V(1, 1), &shape), NULL, "`rows`");
  OK(carom2_shape_convex((Carom2Vector[]){{0, 0}, {1, 0}, {1, 0.5f}}, 3, &wedge));
  const Carom2TileKind kind = carom2_tile_kind_new(wedge);
  const Carom2Tile flipped = carom2_tile_of_kind(0, CAROM2_FLIP_X), grid[] = {CAROM2_TILE_SOLID, flipped};
  Carom2Tile tile;
  Carom2TileCell cell, at;
  bool found;
  OK(carom2_shape_tile_map(grid, 2, 2, V(1, 1), &kind, 1, &shape));
  OK(carom2_shape_destroy(wedge));
  CaromColliderId map = show(shape);
  NEAR(from_above(1.2f).point.y, 0.4, 1e-3);
  OK(carom2_collider_shape(world, map, &shape));
  OK(carom2_shape_cell_of(shape, from_above(1.2f).part.piece, &cell, &found));
  OK(carom2_shape_cell_at(shape, V(1.5f, 0.5f), &at, &found));
  OK(carom2_shape_tile(shape, cell, &tile, &found));
  CHECK(cell.column == 1 && at.column == 1 && tile == flipped);
  OK(carom2_shape_destroy(shape));
  FAILS(carom2_world_set_tile(world, map, cell, 99), INVALID, "`tile`");
  OK(carom2_world_set_tile(world, map, cell, CAROM2_TILE_RISING));
  NEAR(from_above(1.2f).point.y, 0.2, 1e-3);
  end();
}
#endif

static void pairs(void) {
  begin(0);
  T(Placed) a = C(shape_at)(ball, V(0, 0)), b = C(shape_at)(cube, V(3, 0));
  T(Separation) gap;
  T(SweepHit) swept;
  T(Hit) hit;
  bool found;
  OK(C(placed_distance)(&a, &b, 1, &gap, &found));
  CHECK(!found && gap.distance == 0);
  OK(C(placed_distance)(&a, &b, CAROM_DEFAULT, &gap, &found));
  CHECK(found && gap.normal.x == 1 && gap.point_a.x == 0.5f && gap.point_b.x == 2.5f);
  OK(C(placed_overlaps)(&a, &b, &found));
  CHECK(!found);
  b.velocity.x = -1;
  OK(C(placed_sweep)(&a, &b, 5, &swept, &found));
  NEAR(swept.time, 2, 1e-3);
  OK(C(placed_cast_ray)(&b, (T(Ray)){V(0, 0), V(2, 0)}, CAROM_DEFAULT, &hit, &found));
  NEAR(hit.distance, 2.5, 1e-5);
  OK(C(placed_project_point)(&a, V(3, 4), CAROM_DEFAULT, &hit, &found));
  NEAR(hit.point.y, 0.4, 1e-5);
  end();
}

static void queries(void) {
  begin(0);
  CaromBodyId first = put(CAROM_BODY_STATIC, cube, V(2, 0)), second = put(CAROM_BODY_DYNAMIC, ball, V(4, 0));
  const T(Ray) rays[] = {{V(0, 0), V(1, 0)}, {V(0, 0), V(-1, 0)}};
  T(Filter) filter = C(filter_default)();
  T(Hit) hits[2];
  size_t count;
  bool found;
  OK(C(world_cast_ray_all)(world, rays[0], &filter, hits, 2, &count));
  CHECK(count == 2 && hits[0].distance == 1.5f && hits[1].part.collider.bits == collider_of(second).bits);
  filter.without = CAROM_BODY_STATIC | CAROM_BODY_KINEMATIC;
  OK(C(world_cast_rays)(world, rays, 2, &filter, hits, 2, NULL));
  CHECK(hits[0].part.body.bits == second.bits && hits[1].part.body.bits == 0);
  filter.distance = 3;
  OK(C(world_cast_ray)(world, rays[0], &filter, hits, &found));
  CHECK(!found);
  OK(C(world_containing)(world, V(2.25f, 0), NULL, hits, 2, &count));
  CHECK(count == 1 && hits->distance == -0.25f);
  filter = C(filter_default)();
  filter.ignoring = first;
  OK(C(world_project_point)(world, V(0, 0), &filter, hits, &found));
  NEAR(hits->point.x, 3.5, 1e-5);

  T(Placed) probe = C(shape_at)(ball, V(2.75f, 0));
  T(Separation) gaps[2];
  OK(C(world_overlapping)(world, &probe, NULL, gaps, 2, &count));
  CHECK(count == 1 && gaps->part.body.bits == first.bits && gaps->distance == -0.25f);
  OK(C(world_nearest)(world, &probe, &filter, gaps, &found));
  NEAR(gaps->distance, 0.25, 1e-5);

  T(SweepHit) swept[2];
  probe.pose.position.x = 0;
  probe.velocity.x = 10;
  OK(C(world_sweep)(world, &probe, NULL, swept, &found));
  NEAR(swept->time, 0.1, 1e-4);
  OK(C(world_sweep_all)(world, &probe, NULL, swept, 2, &count));
  NEAR(swept[1].time, 0.3, 1e-4);
  OK(C(world_move_to)(world, second, C(pose_at)(V(0, 0)), NULL, swept, 2, &count));
  CHECK(count == 1 && swept->part.body.bits == first.bits && state(second).pose.position.x == 0);
  end();
}

int main(void) {
  OK(carom_set_threads(1));
  solids();
  terrain();
#if DIM == 2
  tiles();
#endif
  pairs();
  queries();
  return failures != 0;
}
