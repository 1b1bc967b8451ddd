//! A flat shape as triangles, three corners to each.

use enemy_attacks_core::Shape;
use glam::DVec2;

pub struct Outline {
    /// In order round it. Each can be seen from the apex, which is at zero.
    corners: Vec<DVec2>,
    /// The radius of its hole, as a share of its own.
    hole: f64,
}

impl Outline {
    pub fn of(shape: Shape, facing: DVec2, segments: u32) -> Self {
        let hole = if shape.hole() > 0.0 { (shape.hole() / shape.reach()).min(1.0) } else { 0.0 };
        Self { corners: shape.outline(facing, segments), hole }
    }

    /// Its rim's, and then its hole's, which run the other way round.
    pub fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let of_hole = self.rim().filter(|_| self.hole > 0.0);
        self.rim().chain(of_hole.map(|[a, b]| [b * self.hole, a * self.hole]))
    }

    pub fn area(&self) -> f64 {
        self.signed_area().abs()
    }

    pub fn inside(&self) -> Vec<DVec2> {
        let corners = if self.hole > 0.0 { 6 } else { 3 };
        let piece = |[a, b]: [DVec2; 2]| [a * self.hole, a, b, a * self.hole, b, b * self.hole];
        self.rim().flat_map(|edge| piece(edge).into_iter().take(corners)).collect()
    }

    /// With corners added, so that no edge is longer than `most`.
    pub fn divided(self, most: f64) -> Self {
        let split = |[a, b]: [DVec2; 2]| {
            let count = (a.distance(b) / most).ceil().clamp(1.0, 64.0);
            (0..count as u32).map(move |step| a.lerp(b, f64::from(step) / count))
        };
        Self { corners: self.rim().flat_map(split).collect(), ..self }
    }

    /// As [`inside`](Self::inside), in so many rings, which can each be at a height of their own.
    pub fn inside_in_rings(&self, rings: u32) -> Vec<DVec2> {
        let share = |ring| self.hole + (1.0 - self.hole) * f64::from(ring) / f64::from(rings);
        let piece = |[a, b]: [DVec2; 2], ring| {
            let (near, far) = (share(ring), share(ring + 1));
            [a * near, a * far, b * far, a * near, b * far, b * near]
        };
        let edges = self.rim().filter(|[a, b]| a.perp_dot(*b).abs() > 1e-9);
        edges.flat_map(|edge| (0..rings).flat_map(move |ring| piece(edge, ring))).collect()
    }

    /// A strip along the inside of each edge.
    pub fn border(&self, width: f64) -> Vec<DVec2> {
        let width = width.copysign(self.signed_area());
        let strip = |[a, b]: [DVec2; 2]| {
            let inward = (b - a).perp().normalize_or_zero() * width;
            [a, b, b + inward, a, b + inward, a + inward]
        };
        self.edges().flat_map(strip).collect()
    }

    fn rim(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
    }

    fn signed_area(&self) -> f64 {
        self.edges().map(|[a, b]| a.perp_dot(b) / 2.0).sum()
    }
}
