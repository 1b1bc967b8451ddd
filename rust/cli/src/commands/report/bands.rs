//! Which attack an enemy opens with at each distance.

use enemy_attacks_core::attack::{Band, chances};
use enemy_attacks_core::table::Attack;
use serde::Serialize;

use crate::commands::rounded;

/// Distances over which the chances are the same. In a gap between bands there are none.
#[derive(Serialize, PartialEq)]
pub struct Stretch {
    pub from: f64,
    pub to: f64,
    pub chances: Vec<Chance>,
}

#[derive(Serialize, PartialEq)]
pub struct Chance {
    pub attack: String,
    pub chance: f64,
}

/// Its band, less what its `when` rules out.
pub fn band_of(attack: &Attack) -> Band {
    let (band, when) = (attack.band(), attack.when.clone().unwrap_or_default());
    Band {
        min: when.min_range.map_or(band.min, |min| min.max(band.min)),
        max: when.max_range.map_or(band.max, |max| max.min(band.max)),
        ..band
    }
}

/// Of each `when`, all but the distances is taken to hold.
pub fn stretches<'a>(attacks: impl Iterator<Item = &'a Attack>) -> Vec<Stretch> {
    let attacks: Vec<_> = attacks.filter(|attack| attack.is_drawn()).collect();
    let bands: Vec<_> = attacks.iter().map(|attack| band_of(attack)).enumerate().collect();
    let mut ends: Vec<_> = bands.iter().flat_map(|(_, band)| [band.min, band.max]).collect();
    ends.push(0.0);
    ends.sort_by(f64::total_cmp);
    ends.dedup();

    let mut stretches = Vec::<Stretch>::new();
    for (&from, &to) in ends.iter().zip(&ends[1..]) {
        let middle = from.midpoint(to);
        let drawn = chances(bands.iter().copied(), middle)
            .filter(|&(index, chance)| chance > 0.0 && bands[index].1.contains(middle));
        let chance = |(index, chance): (usize, f64)| Chance {
            attack: attacks[index].id.clone(),
            chance: rounded(chance),
        };
        let chances = drawn.map(chance).collect();
        match stretches.last_mut() {
            Some(last) if last.chances == chances => last.to = to,
            _ => stretches.push(Stretch { from, to, chances }),
        }
    }
    stretches
}
