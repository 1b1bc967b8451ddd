//! The shapes that overlap tests are made with. Making one costs more than a test, so they are kept.

use godot::classes::{CapsuleShape3D, CylinderShape3D, PhysicsServer3D, Shape3D, SphereShape3D};
use godot::prelude::*;
use rustc_hash::FxHashMap;

/// All are forgotten beyond this many, as enemies of ever new sizes come and go.
const MOST_KEPT: usize = 4096;

#[derive(Default)]
pub struct QueryShapes(FxHashMap<(Form, [u32; 2]), (Rid, Gd<Shape3D>)>);

#[derive(PartialEq, Eq, Hash)]
enum Form {
    Capsule,
    Cylinder,
}

impl QueryShapes {
    /// `spine` is the distance between the centres of its caps.
    pub fn capsule(&mut self, radius: f64, spine: f64) -> Rid {
        self.get(Form::Capsule, [radius, spine], |[radius, spine]| {
            if spine == 0.0 {
                let mut sphere = SphereShape3D::new_gd();
                sphere.set_radius(radius);
                return sphere.upcast();
            }
            let mut capsule = CapsuleShape3D::new_gd();
            capsule.set_height(spine + 2.0 * radius);
            capsule.set_radius(radius);
            capsule.upcast()
        })
    }

    pub fn cylinder(&mut self, radius: f64, height: f64) -> Rid {
        self.get(Form::Cylinder, [radius, height], |[radius, height]| {
            let mut cylinder = CylinderShape3D::new_gd();
            cylinder.set_height(height);
            cylinder.set_radius(radius);
            cylinder.upcast()
        })
    }

    fn get(&mut self, form: Form, size: [f64; 2], make: fn([f32; 2]) -> Gd<Shape3D>) -> Rid {
        if self.0.len() > MOST_KEPT {
            self.0.clear();
        }
        let size = size.map(|metres| metres as f32);
        let kept = self.0.entry((form, size.map(f32::to_bits))).or_insert_with(|| {
            let shape = make(size);
            // Physics on its own thread learns the size late, unless it is asked for it.
            PhysicsServer3D::singleton().shape_get_data(shape.get_rid());
            (shape.get_rid(), shape)
        });
        kept.0
    }
}
