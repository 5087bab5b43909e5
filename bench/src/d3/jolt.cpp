// What JoltC lacks. `jolt.cmake` adds this file to it, so that it has exactly Jolt's flags.
// Cargo does not watch it: after a change, run `cargo clean --release -p joltc-sys` on the peers.

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

// The caller releases the shape. It is null if Jolt refuses the settings.
static const JPH::Shape *carom_create(const JPH::ShapeSettings &settings) {
    JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) return nullptr;
    result.Get()->AddRef();
    return result.Get();
}

extern "C" const JPH::Shape *carom_jolt_mesh(const JPH::Float3 (*corners)[3], size_t count) {
    JPH::TriangleList triangles;
    for (size_t i = 0; i < count; i++) {
        triangles.emplace_back(corners[i][0], corners[i][1], corners[i][2]);
    }
    return carom_create(JPH::MeshShapeSettings(triangles));
}

extern "C" const JPH::Shape *carom_jolt_about_origin(const JPH::Shape *shape) {
    return carom_create(JPH::OffsetCenterOfMassShapeSettings(-shape->GetCenterOfMass(), shape));
}

extern "C" void carom_jolt_configure(JPH::PhysicsSystem *system, const JPH::Float3 *gravity,
                                     bool for_one_thread, bool is_strict) {
    JPH::PhysicsSettings settings;
    // Sorting contacts and splitting large islands are both for the sake of several threads.
    settings.mDeterministicSimulation = !for_one_thread;
    settings.mUseLargeIslandSplitter = !for_one_thread;
    // The default of 2 cm lets the middle of a thin body sink into the floor.
    if (is_strict) settings.mPenetrationSlop = 0.005f;
    system->SetPhysicsSettings(settings);
    system->SetGravity(JPH::Vec3(*gravity));
}
