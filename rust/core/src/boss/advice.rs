//! Where a boss table disagrees with a game's stats and rigs.

use std::collections::BTreeSet;

use super::{Boss, Bosses};
use crate::clips::{Aliases, Rig};
use crate::json::words::{nearest, quoted};
use crate::json::{Findings, Path};
use crate::table::{Attack, Roster};

pub fn check(bosses: &Bosses, roster: &Roster, findings: &mut Findings) {
    for (id, boss) in &bosses.bosses {
        let path = Path::root().key("bosses").key(id);
        if let Some(own) = roster.enemies.get(id).map(|profile| &profile.stats) {
            let stats = [
                ("hp", boss.stats.hp_base, own.hp_base),
                ("move_speed", boss.stats.move_speed, own.move_speed),
                ("attack_cooldown", boss.stats.attack_cooldown, own.attack_cooldown),
                ("attack_base", boss.stats.attack_base, own.attack_base),
            ];
            let differing = stats.iter().filter(|(_, copy, real)| (copy - real).abs() > 1e-5);
            let differing: Vec<_> =
                differing.map(|(key, copy, real)| format!("{key} {real}, not {copy}")).collect();
            if !differing.is_empty() {
                let message = format!("the game's resource wins: {}", differing.join("; "));
                findings.advice(&path.key("stats"), message, "change stats in the .tres file");
            }
        }
        let forms = boss.entry.traits.phases.iter().filter_map(|phase| phase.model_id.as_ref());
        for model in forms.chain([&boss.stats.model_id]).collect::<BTreeSet<_>>() {
            if let Some(rig) = roster.rigs.get(model).filter(|rig| !rig.names().is_empty()) {
                check_clips(boss, model, rig, &path, findings);
            }
        }
    }
}

fn check_clips(boss: &Boss, model: &str, rig: &Rig, path: &Path, findings: &mut Findings) {
    let entry = &boss.entry;
    let rows = entry.rows.iter().map(|&row| path.key("attacks").index(row));
    let places = rows.chain(std::iter::repeat(path.key("fsm")));
    let tokens = |it: &Attack| it.clip_tokens().into_iter().chain(it.cancel_clip.clone());
    let played = entry.attacks.iter().zip(places);
    let played = played.flat_map(|(row, path)| tokens(row).map(move |it| (path.clone(), it)));
    let poses = [&entry.idle_clip, &entry.fsm.move_clip].into_iter().flatten();
    for (path, token) in played.chain(poses.map(|token| (path.key("fsm"), token.clone()))) {
        if token.is_empty() || rig.find(&token, &Aliases::new()).is_some() {
            continue;
        }
        let stand_in = rig.find(&token, &entry.clip_aliases);
        let stand_in = stand_in.and_then(|clip| rig.names().get(clip.index as usize));
        let message = format!(
            "{} has no clip for {}, so {} stands in",
            quoted(model),
            quoted(&token),
            stand_in.map_or("a wait".into(), |name| quoted(name)),
        );
        let fix = match nearest(&token, rig.names().iter().map(String::as_str)) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => "name one of the rig's clips".into(),
        };
        findings.advice(&path, message, fix);
    }
    if rig.find("ded", &Aliases::new()).is_none() {
        let message = format!("{} has no death clip, so its death is over at once", quoted(model));
        findings.advice(&path.key("model_id"), message, "give it a clip `ded` or `die`");
    }
}
