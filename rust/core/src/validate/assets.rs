//! Checks against a game's files: its models, their bones, and its scenes.

use std::collections::BTreeSet;

use super::Check;
use crate::json::words::{nearest, quoted};
use crate::json::{Findings, Path};
use crate::table::{HitShape, Roster};

/// What a tool can tell of a game's files, beside its [`Roster`].
pub trait Assets {
    /// The names of the bones and the nodes of one of the roster's rigs, if they are known.
    fn bones(&self, model: &str) -> Option<&BTreeSet<String>>;
    /// How to mend the path `scene`, if the game is known to have no such scene.
    fn fix_for_scene(&self, scene: &str) -> Option<String>;
}

/// Finds why the enemy `id` has no model or no clips. The roster's rigs are taken to be all of them.
pub fn check_model(id: &str, roster: &Roster, path: &Path, findings: &mut Findings) {
    let profile = roster.enemies.get(id);
    let lender = profile.map_or("", |profile| &profile.animation_model_id);
    let named = profile.map(|it| it.stats.model_id.as_str()).filter(|model| !model.is_empty());
    let (own, has_clips) = (own_model(id, roster), roster.rig(id).is_some());
    let missing = |key, model: &str| {
        let fix = match nearest(model, roster.rigs.keys().map(String::as_str)) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("name its file as the {key} is, or change the {key} in the stats"),
        };
        (format!("the {key} of {}, {}, is not among the rigs", quoted(id), quoted(model)), fix)
    };
    let (message, fix) = match (own, named) {
        (None, Some(model)) => missing("model_id", model),
        _ if has_clips => return,
        _ if !lender.is_empty() && !roster.rigs.contains_key(lender) => {
            missing("animation_model_id", lender)
        }
        (Some(model), _) => (
            format!("the model {} has no clips, so {} fights frozen", quoted(model), quoted(id)),
            "export it with its clips, or name a model that has some in animation_model_id".into(),
        ),
        (None, None) if profile.is_some() => (
            format!("{} has no model_id, and no rig with clips has its name", quoted(id)),
            "set model_id in its stats, so that its clips can be checked".into(),
        ),
        (None, None) => return,
    };
    findings.advice(path, message, fix);
}

/// The one of the roster's rigs that the enemy `id` wears.
fn own_model<'a>(id: &'a str, roster: &'a Roster) -> Option<&'a str> {
    let named = roster.enemies.get(id).map(|profile| profile.stats.model_id.as_str());
    named.into_iter().chain([id]).find(|model| roster.rigs.contains_key(*model))
}

impl Check<'_, '_> {
    pub(super) fn bones(&mut self, roster: &Roster, assets: &dyn Assets) {
        let Some(model) = own_model(&self.kit.stats().id, roster) else { return };
        let parts = self.entry.traits.parts.iter().filter_map(|(name, part)| {
            let path = self.path.key("parts").key(name).key("bone");
            Some((path, part.bone.as_ref()?, "only a hit that names the part strikes it"))
        });
        let mut named: Vec<_> = parts.collect();
        for (row, plan) in self.rows() {
            let attack = plan.attack();
            let motion_bone = attack.motion_bone.as_ref();
            named
                .extend(motion_bone.map(|it| {
                    (row.place(|it| it.key("motion_bone")), it, "nothing is held still")
                }));
            for event in &attack.events {
                let hit = event.verbs.hit.as_ref().filter(|hit| hit.shape == HitShape::Bone);
                let path =
                    || row.place(|it| it.key("events").index(event.row).key("hit").key("bone"));
                named.extend(
                    hit.and_then(|it| Some((path(), it.bone.as_ref()?, "an arc stands in"))),
                );
            }
        }
        for (path, bone, outcome) in named {
            let Some(bones) = assets.bones(model).filter(|it| !it.contains(bone)) else { continue };
            let fix = match nearest(bone, bones.iter().map(String::as_str)) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => "name one of its bones, unless the enemy's scene adds this node".into(),
            };
            let message =
                format!("the model {} has no bone {}: {outcome}", quoted(model), quoted(bone));
            self.findings.advice(&path, message, fix);
        }
    }

    pub(super) fn scenes(&mut self, assets: &dyn Assets) {
        for (row, plan) in self.own_rows() {
            for event in &plan.attack().events {
                if let Some(summon) = &event.verbs.summon
                    && let Some(fix) = assets.fix_for_scene(&summon.scene)
                {
                    let path = row.key("events").index(event.row).key("summon").key("scene");
                    let message =
                        format!("the project has no scene {}: no one comes", quoted(&summon.scene));
                    self.findings.error(&path, message, fix);
                }
            }
        }
    }
}
