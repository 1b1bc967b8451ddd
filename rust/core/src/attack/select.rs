use rand::{Rng, RngExt};

/// The distances at which an attack is chosen, and how often.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Band {
    /// The nearest distance, included.
    pub min: f64,
    /// The farthest distance, included.
    pub max: f64,
    /// Its share among the attacks whose bands also hold the distance: 3 beside 1 is 75%.
    pub weight: f64,
}

impl Band {
    /// Whether `distance` lies in the band.
    pub fn contains(self, distance: f64) -> bool {
        self.min <= distance && distance <= self.max
    }

    fn gap(self, distance: f64) -> f64 {
        (self.min - distance).max(distance - self.max).max(0.0)
    }
}

/// Draws one of the `(index, band)` attacks for a target at `distance`. `None` only if there are none.
pub fn select(
    attacks: impl Iterator<Item = (usize, Band)> + Clone,
    distance: f64,
    rng: &mut impl Rng,
) -> Option<usize> {
    let mut roll: f64 = rng.random();
    let mut chosen = None;
    for (index, chance) in chances(attacks, distance).filter(|&(_, chance)| chance > 0.0) {
        chosen = Some(index);
        roll -= chance;
        if roll < 0.0 {
            break;
        }
    }
    chosen
}

/// Each attack's chance, from 0 to 1, of being drawn at `distance`.
///
/// Attacks whose band holds the distance share by weight. If there are none, or none has weight,
/// the nearest band is certain, and the first on a tie.
pub fn chances(
    attacks: impl Iterator<Item = (usize, Band)> + Clone,
    distance: f64,
) -> impl Iterator<Item = (usize, f64)> {
    let weight = move |band: Band| if band.contains(distance) { band.weight } else { 0.0 };
    // Weights are relative to the largest, so that their sum cannot overflow.
    let largest = attacks.clone().map(|(_, band)| weight(band)).fold(0.0, f64::max);
    let total: f64 = attacks.clone().map(|(_, band)| weight(band) / largest).sum();
    let nearest =
        attacks.clone().min_by(|(_, a), (_, b)| a.gap(distance).total_cmp(&b.gap(distance)));
    attacks.map(move |(index, band)| {
        let chance = if largest > 0.0 {
            weight(band) / largest / total
        } else {
            f64::from(nearest.is_some_and(|(nearest, _)| nearest == index))
        };
        (index, chance)
    })
}
