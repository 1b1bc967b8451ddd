//! What is written over an enemy's head.

use enemy_attacks_core::enemy::{Enemy, State};

pub fn activity(enemy: &Enemy) -> String {
    let mut text = match enemy.attack() {
        Some((plan, playhead)) => {
            let (attack, place) = (plan.attack(), enemy.combo_length());
            let is_combo = place > 1 || !attack.next.is_empty();
            let place = if is_combo { format!(" (combo {place})") } else { String::new() };
            format!("{}{place}: {}", attack.id, playhead.phase().name())
        }
        None if enemy.is_dormant() => "dormant".into(),
        None if enemy.is_berserk() => "berserk".into(),
        None => enemy.errand().map_or(enemy.state().name(), |it| it.name()).to_lowercase(),
    };
    if enemy.damage_taken_multiplier() != 1.0 && !enemy.is_invulnerable() {
        text += &format!(", takes ×{}", enemy.damage_taken_multiplier());
    }
    text
}

/// Its boss phase, poise, parts, and whatever wards off hits now. `None` if it has none of those.
pub fn defences(enemy: &Enemy) -> Option<String> {
    let traits = &enemy.kit().entry().traits;
    let mut words: Vec<String> = enemy.boss_phase().map(String::from).into_iter().collect();
    if let Some((left, poise)) = enemy.poise().zip(traits.poise.as_ref()) {
        words.push(format!("poise {}/{}", left.ceil(), poise.max.ceil()));
    }
    words.extend(traits.parts.keys().filter_map(|name| match enemy.part_health(name)? {
        0 => Some(format!("{name} broken")),
        health => Some(format!("{name} {health}")),
    }));
    let wards = [
        ("guard", enemy.guard().is_some()),
        ("armour", enemy.is_armored()),
        ("invulnerable", enemy.is_invulnerable()),
    ];
    words.extend(wards.into_iter().filter(|&(_, holds)| holds).map(|(word, _)| word.into()));
    (!words.is_empty() && enemy.state() != State::Dead).then(|| words.join(", "))
}
