//! Clip tokens that an enemy's rig has no clip for.

use super::Check;
use crate::clips::Rig;
use crate::json::Path;
use crate::json::words::{nearest, quoted};
use crate::table::{Attack, Kind};

impl Check<'_, '_> {
    pub(super) fn tokens(&mut self, rig: &Rig) {
        let (entry, fsm_path) = (self.entry, self.path.key("fsm"));
        let (fsm, traits) = (&entry.fsm, &entry.traits);
        let poses = [
            (self.path.key("idle_clip"), entry.idle_clip.as_ref()),
            (fsm_path.key("spawn_clip"), fsm.spawn_clip.as_ref()),
            (fsm_path.key("move_clip"), fsm.move_clip.as_ref()),
            (fsm_path.key("search_clip"), fsm.search_clip.as_ref()),
            (fsm_path.key("idle_pose_clip"), fsm.idle_pose_clip.as_ref()),
            (
                self.path.key("poise").key("break_clip"),
                traits.poise.as_ref().and_then(|poise| poise.break_clip.as_ref()),
            ),
            (
                self.path.key("guard").key("clip"),
                traits.guard.as_ref().and_then(|guard| guard.clip.as_ref()),
            ),
        ];
        let poses = poses.into_iter().filter_map(|(path, token)| Some((path, token?.clone())));
        let played = self.rows().flat_map(|(row, plan)| {
            let paths = token_paths(plan.attack(), &row.place(Path::clone)).into_iter();
            paths.map(move |path| row.place(|_| path)).zip(plan.attack().clip_tokens())
        });
        let fix = |name: &str, otherwise: &str| match nearest(
            name,
            rig.names().iter().map(String::as_str),
        ) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("name one of the rig's clips{otherwise}"),
        };
        for (token, name) in &entry.clips {
            if rig.find_named("", Some(name), &Default::default()).is_none() {
                let message = format!("the rig has no clip called {}", quoted(name));
                self.findings.advice(&self.path.key("clips").key(token), message, fix(name, ""));
            }
        }
        // A token that `clips` names wrongly has been told of.
        for (path, token) in poses.chain(played).filter(|(_, it)| !entry.clips.contains_key(it)) {
            if self.kit.clip(&token).is_none() {
                let message =
                    format!("the rig has no clip for {}, so a fallback stands in", quoted(&token));
                self.findings.advice(&path, message, fix(&token, ", or add an alias"));
            }
        }
    }
}

/// Where each of [`Attack::clip_tokens`] is written.
fn token_paths(attack: &Attack, row: &Path) -> Vec<Path> {
    let windups = (0..attack.windup_clips.len()).map(|at| row.key("windup_clips").index(at));
    let mut paths: Vec<_> = windups.collect();
    if attack.kind == Kind::Charge {
        let named = attack.charge_segments.clone().unwrap_or_default();
        let segments = [("st", named.st), ("lp", named.lp), ("ed", named.ed)];
        paths.extend(segments.map(|(key, token)| match token {
            Some(_) => row.key("charge_segments").key(key),
            None => row.key("clip"),
        }));
    } else {
        paths.push(row.key("clip"));
    }
    paths.push(row.key("recovery_clip"));
    paths
}
