// Each kind of joint holds a unit mass where statics says.

#include "check.h"

static CaromBodyId block(float x) { return put(CAROM_BODY_DYNAMIC, cube, V(x, 0)); }

static CaromJointId join(T(Joint) joint) {
  CaromJointId id = {0};
  OK(C(world_add_joint)(world, &joint, &id));
  return id;
}

static T(JointState) read_joint(CaromJointId joint) {
  T(JointState) own = {0};
  OK(C(joint_state)(world, joint, &own));
  return own;
}

static T(Joint) hinge(float x) {
  T(Joint) joint = C(joint_hinge)(no_body, block(x), V(x, 0));
#if DIM == 3
  joint.axis.z = 1;
#endif
  return joint;
}

static void loads(void) {
  begin(-10);
  CaromJointId weld = join(C(joint_fixed)(no_body, block(0), V(-1, 0)));
  T(Joint) given = C(joint_slider)(no_body, block(3), V(3, 0), V(0, 1));
  given.spring = C(spring_stiffness)(100, 20);
  CaromJointId slider = join(given);
  given = C(joint_distance)(no_body, block(6), V(6, 1), V(6, 0));
  given.low = 0;
  given.high = 1.5f;
  CaromJointId rope = join(given);
  given = C(joint_wheel)(no_body, block(9), V(9, 0), V(0, 1));
  given.spring = C(spring_frequency)(2, 1);
  given.motor = C(motor_speed)(3, 100);
  CaromJointId wheel = join(given), general = join(C(joint_general)(no_body, block(12), V(12, 0)));
  OK(C(joint_set_dof)(world, general, CAROM_AXIS_Y, &(T(Dof)){.low = -0.25f, .high = INFINITY}));
  CaromBodyId dragged = block(15), light = block(18), heavy = block(20);
  CaromJointId drag = join(C(joint_drag)(dragged, V(15, 0)));
  OK(C(joint_set_target)(world, drag, V(15, 3)));
  OK(C(body_set_mass)(world, heavy, 1.1f));
  join(C(joint_pulley)(light, heavy, V(18, 0), V(20, 0), V(18, 9), V(20, 9)));
  steps(120);

  float coordinate;
  CHECK(read_joint(weld).kind == CAROM_JOINT_FIXED && read_joint(weld).a.bits == 0);
  NEAR(read_joint(weld).force.y, 10, 0.01);
  NEAR(Z_OF(read_joint(weld).torque), 10, 0.01);
  NEAR(read_joint(slider).coordinate, -0.1, 1e-3);
  NEAR(read_joint(rope).anchors[1].y, -0.5, 1e-3);
  NEAR(read_joint(wheel).coordinate, -10 / pow(4 * acos(-1), 2), 1e-3);
  NEAR(Z_OF(state(read_joint(wheel).b).angular_velocity), 3, 1e-3);
  OK(C(joint_coordinate_of)(world, general, CAROM_AXIS_Y, &coordinate, NULL));
  NEAR(coordinate, -0.25, 1e-3);
  NEAR(state(dragged).pose.position.y, 3, 0.05);
  NEAR(state(light).velocity.y, 2 * 10 * 0.1 / 2.1, 0.01);

  OK(C(joint_set_limits)(world, rope, 0, 2));
  OK(C(joint_set_spring)(world, slider, (T(Spring)){0}));
  OK(C(joint_set_friction)(world, slider, 4));
  steps(30);
  NEAR(read_joint(rope).coordinate, 2, 1e-3);
  NEAR(read_joint(slider).speed, -(10 - 4) * 0.5, 0.01);

  size_t count;
  CaromJointId listed;
  OK(C(body_joints)(world, dragged, &listed, 1, &count));
  SAME(listed, drag);
  OK(C(world_remove_joint)(world, drag));
  OK(C(body_joints)(world, dragged, NULL, 0, &count));
  CHECK(count == 0);
  end();
}

static void drives(void) {
  begin(0);
  CaromJointId first = join(hinge(0)), second = join(hinge(3));
  join(C(joint_gear)(first, second, -2));
  OK(C(joint_set_motor)(world, first, C(motor_position)(0.5f, 50)));
  steps(60);
  NEAR(read_joint(first).coordinate, 0.5, 1e-3);
  NEAR(read_joint(second).coordinate, -1, 1e-3);

  T(Joint) given = hinge(6);
  given.break_force = 5;
  given.user_data = 42;
  CaromJointId weak = join(given);
  OK(C(body_add_force)(world, given.b, V(10, 0)));
  steps(1);
  T(Event) event;
  size_t count;
  OK(C(world_events)(world, &event, 1, &count));
  CHECK(count == 1 && event.kind == CAROM_EVENT_BROKEN && event.joint.bits == weak.bits && event.user_data == 42);
  end();
}

#if DIM == 3
static void sockets(void) {
  begin(0);
  Carom3Joint given = carom3_joint_ball(no_body, block(0), V(0, 0));
  given.axis = V(1, 0);
  given.spring = carom3_spring_frequency(3, 1);
  CaromJointId socket = join(given);
  OK(carom3_joint_set_swing(world, socket, 0.5f));
  OK(carom3_joint_set_twist(world, socket, -0.25f, 0.25f));
  OK(carom3_joint_set_aim(world, socket, (Carom3Rotation){0, 0, sinf(0.5f), cosf(0.5f)}));
  steps(90);
  NEAR(state(given.b).pose.rotation.z, sin(0.25), 2e-3);
  OK(carom3_joint_set_aim(world, socket, (Carom3Rotation){sinf(0.5f), 0, 0, cosf(0.5f)}));
  steps(90);
  NEAR(state(given.b).pose.rotation.x, sin(0.125), 2e-3);

  given = carom3_joint_wheel(no_body, block(3), V(3, 0), V(0, 1));
  given.axle = V(1, 0);
  given.motor = carom3_motor_speed(2, 100);
  OK(carom3_joint_steer(world, join(given), 0.5f));
  steps(60);
  NEAR(state(given.b).angular_velocity.z, -2 * sin(0.5), 0.01);
  end();
}
#endif

int main(void) {
  OK(carom_set_threads(1));
  loads();
  drives();
#if DIM == 3
  sockets();
#endif
  return failures != 0;
}
