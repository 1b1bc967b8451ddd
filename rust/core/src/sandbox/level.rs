use glam::{DVec2, DVec3};

use crate::ground::{Body, Capsule, Cylinder, Surface, Terrain};
use crate::plane::{flat, level};

/// A level made of upright boxes. It has no layers and no navigation mesh.
#[derive(Debug, Clone, Default)]
pub struct Level {
    blocks: Vec<Block>,
    characters: Vec<Cylinder>,
}

#[derive(Debug, Clone, Copy)]
struct Block {
    min: DVec3,
    max: DVec3,
}

impl Level {
    /// A floor at height 0 that reaches 10 km each way.
    pub fn flat() -> Self {
        Self::default().with_block(DVec3::new(-1e4, -1.0, -1e4), DVec3::new(1e4, 0.0, 1e4))
    }

    /// With one more box, between two opposite corners.
    #[must_use]
    pub fn with_block(mut self, a: DVec3, b: DVec3) -> Self {
        self.blocks.push(Block { min: a.min(b), max: a.max(b) });
        self
    }

    /// With a solid character who stands still.
    #[must_use]
    pub fn with_character(mut self, character: Cylinder) -> Self {
        self.characters.push(character);
        self
    }
}

impl Terrain for Level {
    fn ray(&mut self, from: DVec3, to: DVec3, _mask: u32) -> Option<Surface> {
        let hits =
            self.blocks.iter().filter_map(|block| Some((block, block.entry(from, to - from)?)));
        let (block, (share, normal)) = hits.min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0))?;
        // Exactly on the face, whatever the rounding.
        let face = DVec3::select(normal.cmpgt(DVec3::ZERO), block.max, block.min);
        let point = DVec3::select(normal.cmpeq(DVec3::ZERO), from.lerp(to, share), face);
        Some(Surface { point, normal, platform: None })
    }

    fn touch(&mut self, capsule: Capsule, _mask: u32) -> Option<Surface> {
        let contacts = self.blocks.iter().map(|block| block.nearest(capsule));
        let (gap, surface) = contacts.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (gap < capsule.radius).then_some(surface)
    }

    fn touch_cylinder(&mut self, cylinder: Cylinder, _mask: u32) -> Option<Surface> {
        let overlaps = self.blocks.iter().filter_map(|block| block.overlap(cylinder));
        Some(overlaps.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }

    fn character_near(&mut self, body: &Body, feet: DVec3, reach: f64) -> Option<Cylinder> {
        let gap = |other: &Cylinder| flat(other.base - feet).length() - other.radius - body.radius;
        let is_near = |other: &Cylinder| {
            gap(other) < reach && (-other.height..body.height).contains(&(other.base.y - feet.y))
        };
        self.characters.iter().copied().filter(is_near).min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }
}

impl Block {
    /// The share of `motion` after which a ray from outside enters, and the normal there.
    fn entry(&self, from: DVec3, motion: DVec3) -> Option<(f64, DVec3)> {
        let (mut enters, mut leaves, mut normal) = (f64::NEG_INFINITY, 1.0_f64, DVec3::ZERO);
        for axis in 0..3 {
            if motion[axis] == 0.0 {
                if !(self.min[axis]..=self.max[axis]).contains(&from[axis]) {
                    return None;
                }
                continue;
            }
            let [a, b] =
                [self.min, self.max].map(|corner| (corner[axis] - from[axis]) / motion[axis]);
            if a.min(b) > enters {
                (enters, normal) = (a.min(b), DVec3::AXES[axis] * -motion[axis].signum());
            }
            leaves = leaves.min(a.max(b));
        }
        (0.0..=leaves).contains(&enters).then_some((enters, normal))
    }

    /// How deep it reaches into the cylinder, and the surface that is the shortest way out.
    fn overlap(&self, Cylinder { base, height, radius }: Cylinder) -> Option<(f64, Surface)> {
        let point = base.clamp(self.min, self.max);
        let aside = flat(base - point);
        let ways_out = [
            (self.max.y - base.y, point.with_y(self.max.y), DVec3::Y),
            (base.y + height - self.min.y, point.with_y(self.min.y), DVec3::NEG_Y),
            (radius - aside.length(), point, level(aside.normalize_or(DVec2::X))),
        ];
        let (depth, point, normal) = ways_out.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        (depth > 0.0).then_some((depth, Surface { point, normal, platform: None }))
    }

    /// The distance from the capsule's axis, negative if that is inside, and the nearest surface.
    fn nearest(&self, capsule: Capsule) -> (f64, Surface) {
        let axis = capsule.axis_near(capsule.bottom.clamp(self.min, self.max));
        let point = axis.clamp(self.min, self.max);
        if let Some(normal) = (axis - point).try_normalize() {
            return (axis.distance(point), Surface { point, normal, platform: None });
        }
        let (below, above) = (axis - self.min, self.max - axis);
        let ways_out = [(above.x, DVec3::X), (below.z, DVec3::NEG_Z), (above.z, DVec3::Z)];
        let (depth, normal) = ways_out
            .into_iter()
            .fold((below.x, DVec3::NEG_X), |best, way| if way.0 < best.0 { way } else { best });
        (-depth, Surface { point: axis + normal * depth, normal, platform: None })
    }
}
