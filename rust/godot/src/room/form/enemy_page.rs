//! The fields of an enemy's page that the table's schema does not give: its clips and its stats.

use enemy_attacks_core::maker::Pose;
use serde_json::json;

use super::{Field, Form, Scope};
use crate::room::stats_edits::{self, NUMBERS};

impl Form<'_> {
    /// One for each pose of its preset, and for each other token of its entry's `clips`.
    pub(super) fn add_clip_pickers(&mut self) {
        let kit = self.enemy.kit.clone();
        let (own, names) = (&kit.entry().clips, kit.rig().names());
        if names.is_empty() {
            return;
        }
        let poses = Pose::all_of(&kit.preset().clips);
        let others = own.keys().filter(|&token| poses.iter().all(|pose| pose.token != *token));
        let others = others.map(|token| (format!("{token} clip"), token, true));
        let posed = poses.iter().map(|pose| (pose.purpose.to_owned(), &pose.token, pose.is_needed));
        let scope = Scope::of(self.enemy.path.clone(), "enemy").inside("clips");
        for (key, token, is_needed) in posed.chain(others) {
            let description =
                format!("Its clip for the token {token}. If left out, it is found by name.");
            let schema = json!({ "type": "string", "description": description });
            let field =
                self.field(&scope, scope.path.key(token), &key, &schema, &json!(own.get(token)));
            let found = kit.clip(token).map(|clip| names[clip.index as usize].clone());
            let missing = (found.is_none() && is_needed).then(|| token.clone());
            self.fields.push(Field {
                kind: "clip_name",
                found: found.into_iter().collect(),
                missing: missing.into_iter().collect(),
                ..field
            });
        }
    }

    pub(super) fn add_stats(&mut self, editable: &[String]) {
        let (id, values) = (&self.enemy.kit.stats().id, json!(self.enemy.kit.stats()));
        let scope = Scope {
            group: "own_stats".into(),
            ..Scope::of(self.enemy.path.clone(), "enemy").inside("stats")
        };
        for (key, is_whole, description) in NUMBERS {
            if editable.iter().any(|it| it == key) {
                let kind = if is_whole { "integer" } else { "number" };
                let schema = json!({ "type": kind, "description": description, "minimum": 0 });
                let field =
                    self.field(&scope, stats_edits::path_of(id, key), key, &schema, &values[key]);
                self.fields.push(Field { is_written: true, ..field });
            }
        }
    }
}
