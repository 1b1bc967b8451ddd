//! What the enemy room's scripts ask of the core. No game script runs inside any of it.

mod combos;
mod draft;
pub mod dry_run;
mod edits;
mod enemy_rows;
mod form;
mod grips;
mod lanes;
mod open_table;
mod rig_paths;
mod schema;
mod staging;

use std::path::PathBuf;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::enemy::Enemy;
use enemy_attacks_core::json::{Document, EditError, Path, printable};
use enemy_attacks_core::table::{Profile, Roster};
use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use serde_json::json;

use draft::Draft;
use enemy_rows::EnemyRows;
use open_table::OpenTable;

use crate::convert::{to_dictionary, to_text};
use crate::nodes::brain::EnemyBrain;
use crate::sim::{Brain, Stage};
use crate::view::actor::stats_of;

/// Internal to the enemy room. It may change in any release, so do not use it.
///
/// A method that can fail returns why, or an empty string.
#[derive(GodotClass)]
#[class(init, rename = EnemyAttacksInternalRoom)]
pub struct Room {
    roster: Roster,
    open: Option<OpenTable>,
}

#[godot_api]
impl Room {
    /// Takes in a resource if it is an enemy's stats, and returns its id.
    #[func(gd_self)]
    fn add_stats(mut this: Gd<Self>, data: Gd<Resource>) -> GString {
        let stats = stats_of(&data);
        let fields = ["hp_base", "attack_base", "attack_range", "detection_range", "move_speed"];
        if stats.id.is_empty() || fields.iter().all(|&field| data.get(field).is_nil()) {
            return GString::new();
        }
        let (id, is_boss) = (stats.id.clone(), data.get("is_boss").booleanize());
        let animation_model_id = to_text(&data.get("animation_model_id"));
        let profile = Profile { stats, is_boss, animation_model_id };
        this.bind_mut().roster.enemies.insert(id.clone(), profile);
        GString::from(&id)
    }

    /// Takes in the clips and bone paths that `brain` has found on its rig. True if they are new.
    #[func]
    fn add_rig(&mut self, brain: Gd<EnemyBrain>) -> bool {
        let kit = peek(&brain, |enemy| enemy.kit().clone());
        let Some(kit) = kit.filter(|kit| self.roster.rigs.get(&kit.stats().id) != Some(kit.rig()))
        else {
            return false;
        };
        self.roster.rigs.insert(kit.stats().id.clone(), kit.rig().clone());
        self.open.iter_mut().for_each(|open| open.apply(&self.roster));
        true
    }

    /// Where `bone` goes in one of the clips of `brain`: `origins` and `axes`, in its own frame. With
    /// `root_motion` the clip's `travel` is given apart. What the rig lacks is left out.
    #[func]
    fn measure_clip(
        brain: Gd<EnemyBrain>,
        clip: GString,
        bone: GString,
        root_motion: bool,
    ) -> VarDictionary {
        rig_paths::measure(&brain, &clip.to_string(), &bone.to_string(), root_motion)
            .unwrap_or_default()
    }

    /// Starts a draft of the table at `path`. If that fails, the last draft stays.
    #[func]
    fn open(&mut self, path: GString) -> GString {
        let draft = Draft::open(on_disk(&path));
        fault(draft.map(|draft| self.open = Some(OpenTable::new(draft, &self.roster))))
    }

    /// The ids that the boss table at `path` writes. Empty if it is no such table.
    #[func]
    fn boss_ids(path: GString) -> PackedStringArray {
        let ids = Draft::open(on_disk(&path)).map(|draft| draft.boss_ids()).unwrap_or_default();
        ids.iter().map(GString::from).collect()
    }

    /// Writes the draft to a new file, or with no draft a starter table.
    #[func]
    fn create(&self, path: GString) -> GString {
        let bytes = match &self.open {
            Some(open) => open.draft.document().to_bytes(),
            None => open_table::starter(&self.roster).into_bytes(),
        };
        let file = on_disk(&path);
        let refusal = file.exists().then(|| format!("{path} already exists"));
        fault(refusal.map_or_else(|| draft::write(&file, &bytes), Err))
    }

    /// Writes the draft over its file, unless that has changed.
    #[func]
    fn save(&mut self) -> GString {
        fault(self.open.as_mut().map_or(Ok(()), |open| open.draft.save()))
    }

    /// Whether something else has written the file.
    #[func]
    fn is_stale(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.draft.is_stale())
    }

    /// The draft as a whole: its rooms, its problems and the state of its history.
    #[func]
    fn overview(&self) -> VarDictionary {
        to_dictionary(&self.open.as_ref().map(|open| {
            json!({
                "rooms": open.index(),
                "is_of_bosses": open.draft.is_of_bosses(),
                "problems": open.problems(),
                "is_unsaved": open.draft.is_unsaved(),
                "can_undo": open.draft.can_undo(),
                "can_redo": open.draft.can_redo(),
            })
        }))
    }

    /// One enemy: its lanes, its clips, and the fields of one `page`.
    #[func]
    fn sheet(&self, id: GString, page: GString, row: u32, difficulty: GString) -> VarDictionary {
        let difficulty = Difficulty::named(&difficulty.to_string()).unwrap_or_default();
        let tick = 1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second());
        to_dictionary(&self.open.as_ref().map(|open| {
            let enemy = open.enemy(&id.to_string());
            let (room, summary) = match enemy.is_of_bosses {
                true => (id.to_string(), open.boss_summary(&id.to_string())),
                false => (enemy.kit.entry().archetype.clone(), enemy.kit.preset().summary.clone()),
            };
            let row = (row as usize).min(enemy.rows.len().saturating_sub(1));
            json!({
                "row": row,
                "stats": enemy.kit.stats(),
                "archetype": room,
            "boss": staging::staging(&enemy),
                "preset": enemy.preset_name(),
                "summary": summary,
                "parent": enemy.parent.unwrap_or_default(),
                "fallback_seconds": enemy.plan(row).map(|(_, plan)| plan.clip_seconds(1.0)),
                "clips": enemy.clips(),
                "legend": lanes::legend(&enemy, difficulty),
                "lanes": lanes::lanes(&enemy, difficulty, tick),
                "combos": combos::combos(&enemy, difficulty),
                "fields": form::fields(&enemy, &page.to_string(), row),
            })
        }))
    }

    /// Sets the value at `path` to `json`, where `null` removes it. Edits that share a `gesture`
    /// other than 0 are undone as one.
    #[func]
    fn edit(&mut self, id: GString, path: GString, json: GString, gesture: i64) -> GString {
        let (Some(path), Ok(value)) =
            (Path::parse(&path.to_string()), serde_json::from_str(&json.to_string()))
        else {
            return GString::from(&format!("{json} is not JSON"));
        };
        self.change(&id, gesture, |enemy, document| edits::set(enemy, document, &path, &value))
    }

    /// As `edit`, for several numbers by their paths.
    #[func]
    fn edit_numbers(&mut self, id: GString, numbers: VarDictionary, gesture: i64) -> GString {
        let change = |(path, number): (Variant, Variant)| {
            Some((Path::parse(&to_text(&path))?, edits::number(number.try_to().ok()?)))
        };
        let Some(changes) = numbers.iter_shared().map(change).collect::<Option<Vec<_>>>() else {
            return GString::from(&format!("{numbers} are not paths and numbers"));
        };
        self.change(&id, gesture, |enemy, document| {
            changes.iter().try_for_each(|(path, value)| edits::set(enemy, document, path, value))
        })
    }

    /// Adds a copy of the attack at `row` after it, or for -1 a plain one at the end.
    #[func]
    fn add_attack(&mut self, id: GString, row: i64) -> GString {
        self.change(&id, 0, |enemy, document| edits::add_row(enemy, document, row.try_into().ok()))
    }

    /// Undoes the last edit, or redoes the last that was undone.
    #[func]
    fn travel(&mut self, is_back: bool) {
        if let Some(open) = &mut self.open {
            if is_back {
                open.draft.undo()
            } else {
                open.draft.redo()
            }
            open.apply(&self.roster);
        }
    }

    /// `text` with its control characters written as escapes, so that it is safe to print.
    #[func]
    fn printable(text: GString) -> GString {
        GString::from(&printable(&text.to_string()))
    }

    /// The seconds since `brain` began its attack, and those until the window opens.
    #[func]
    fn playhead(brain: Gd<EnemyBrain>) -> VarDictionary {
        to_dictionary(&peek(&brain, |enemy| {
            enemy.attack().map(|(_, playhead)| {
                let opens = playhead.timeline().start_of(Phase::Active);
                json!({ "time": playhead.time(), "opens_in": opens - playhead.time(), "is_follow_up": enemy.combo_length() > 1 })
            })
        }))
    }

    /// The `id` and the `time` of the row that `brain` is in, if that is no attack: no signal tells.
    #[func]
    fn routine(brain: Gd<EnemyBrain>) -> VarDictionary {
        to_dictionary(&peek(&brain, |enemy| {
            let row = enemy.row().filter(|(plan, _)| !plan.attack().is_attack());
            row.map(|(plan, playhead)| json!({ "id": plan.attack().id, "time": playhead.time() }))
        }))
    }

    /// Takes the shots of `brain`'s part of the scene out of the air.
    #[func]
    fn clear_shots(brain: Gd<EnemyBrain>) {
        if let Some(home) = peek(&brain, |enemy| enemy.controls().home) {
            Stage::of(&brain.upcast::<Node>()).change(|fight| fight.remove_shots(home));
        }
    }
}

impl Room {
    fn change(
        &mut self,
        id: &GString,
        gesture: i64,
        change: impl FnOnce(&EnemyRows, &mut Document) -> Result<(), EditError>,
    ) -> GString {
        let Some(open) = &mut self.open else { return "no table is open".into() };
        fault(open.edit(&self.roster, &id.to_string(), gesture, change))
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        if self.open.is_some() {
            open_table::withdraw();
        }
    }
}

fn peek<T>(brain: &Gd<EnemyBrain>, read: impl FnOnce(&Enemy) -> T) -> Option<T> {
    let id = brain.bind().enemy()?;
    Stage::of(brain.upcast_ref::<Node>()).fight().enemy(id).map(read)
}

fn on_disk(path: &GString) -> PathBuf {
    ProjectSettings::singleton().globalize_path(path).to_string().into()
}

fn fault(result: Result<(), impl ToString>) -> GString {
    result.err().map(|fault| GString::from(&fault.to_string())).unwrap_or_default()
}
