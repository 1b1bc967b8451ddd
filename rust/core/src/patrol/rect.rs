use glam::DVec2;

/// An upright box in pixels. Its edges belong to it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: DVec2,
    /// The bottom right corner.
    pub max: DVec2,
}

impl Rect {
    /// The box of `size` about `centre`.
    pub fn centred(centre: DVec2, size: DVec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// Its middle.
    pub fn centre(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    /// Its width and height.
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The middle of its bottom edge.
    pub fn feet(self) -> DVec2 {
        DVec2::new(self.centre().x, self.max.y)
    }

    /// The same box, moved by `offset`.
    #[must_use]
    pub fn moved(self, offset: DVec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub(super) fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub(super) fn nearest(self, point: DVec2) -> DVec2 {
        point.max(self.min).min(self.max)
    }

    pub(super) fn distance(self, point: DVec2) -> f64 {
        self.nearest(point).distance(point)
    }

    /// How far along the line from `from` to `to`, from 0 to 1, it first touches the box.
    pub(super) fn entry(self, from: DVec2, to: DVec2) -> Option<f64> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let (start, run) = (from[axis], to[axis] - from[axis]);
            if run != 0.0 {
                let (a, b) = ((self.min[axis] - start) / run, (self.max[axis] - start) / run);
                enters = enters.max(a.min(b));
                leaves = leaves.min(a.max(b));
            } else if start < self.min[axis] || start > self.max[axis] {
                return None;
            }
        }
        (enters <= leaves).then_some(enters)
    }
}
