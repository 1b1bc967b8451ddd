//! What the enemy room's scripts ask of the core. No game script runs inside any of it.

mod art;
mod combos;
mod draft;
mod drag;
pub mod dry_run;
mod edits;
mod enemy_rows;
mod entries;
mod files;
mod form;
mod grips;
mod judge;
mod lanes;
mod maker;
mod open_table;
mod replay;
mod resource_text;
mod rig_paths;
mod schema;
mod staging;
mod stats_edits;

use std::collections::BTreeMap;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::enemy::Enemy;
use enemy_attacks_core::json::{Path, printable, read_bounded};
use enemy_attacks_core::table::{Profile, Roster};
use godot::classes::Engine;
use godot::prelude::*;
use serde_json::{Value, json};

use draft::{Draft, Version};
use drag::Drag;
use enemy_rows::EnemyRows;
use files::{fault, on_disk};
use judge::{Judge, Question};
use open_table::OpenTable;
use replay::RoomReplay;

use crate::convert::{to_dictionary, to_number, to_text};
use crate::nodes::brain::EnemyBrain;
use crate::sim::{Brain, Stage};
use crate::view::actor::stats_of;

const NO_TABLE: &str = "no table is open";

/// Internal to the enemy room. It may change in any release, so do not use it.
///
/// A method that can fail returns why, or an empty string.
#[derive(GodotClass)]
#[class(init, rename = EnemyAttacksInternalRoom)]
pub struct Room {
    roster: Roster,
    /// The stats that can be saved, of each enemy that has a resource.
    editable: BTreeMap<String, Vec<String>>,
    open: Option<OpenTable>,
    drag: Option<Drag>,
    judge: Option<Judge>,
    /// The ids of the enemies in the arena, who must keep their entries during a drag.
    #[var]
    ids_in_play: PackedStringArray,
}

#[godot_api]
impl Room {
    /// Forgets all that `add_stats` was given.
    #[func]
    fn clear_stats(&mut self) {
        self.roster.enemies.clear();
        self.editable.clear();
    }

    /// Takes in a resource if it is an enemy's stats, and returns its id. Only its `editable`
    /// properties are offered for editing.
    #[func(gd_self)]
    fn add_stats(mut this: Gd<Self>, data: Gd<Resource>, editable: PackedStringArray) -> GString {
        let stats = stats_of(&data);
        let fields = ["hp_base", "attack_base", "attack_range", "detection_range", "move_speed"];
        if stats.id.is_empty() || fields.iter().all(|&field| data.get(field).is_nil()) {
            return GString::new();
        }
        let (id, is_boss) = (stats.id.clone(), data.get("is_boss").booleanize());
        let animation_model_id = to_text(&data.get("animation_model_id"));
        let profile = Profile { stats, is_boss, animation_model_id };
        let mut room = this.bind_mut();
        room.roster.enemies.insert(id.clone(), profile);
        room.editable.insert(id.clone(), to_strings(&editable));
        GString::from(&id)
    }

    /// Takes in the clips and bone paths that `brain` has found on its rig. True if they are new.
    #[func]
    fn add_rig(&mut self, brain: Gd<EnemyBrain>) -> bool {
        let kit = peek(&brain, |enemy| enemy.kit().clone()).filter(|_| self.drag.is_none());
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
        self.end_drag();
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
    fn create(&mut self, path: GString) -> GString {
        self.end_drag();
        let bytes = match &self.open {
            Some(open) => open.draft.document().to_bytes(),
            None => open_table::starter(&self.roster).into_bytes(),
        };
        let file = on_disk(&path);
        let refusal = file.exists().then(|| format!("{path} already exists"));
        fault(refusal.map_or_else(|| files::write(&file, &bytes), Err))
    }

    /// Writes the draft over its file, unless that has changed.
    #[func]
    fn save(&mut self) -> GString {
        self.end_drag();
        fault(self.open.as_mut().map_or(Ok(()), |open| open.draft.save()))
    }

    /// What is to be written to stats' files. Each has an `id`, its `stats`, the changed `values`,
    /// and whether the file `is_new` or `is_removed`.
    #[func]
    fn unsaved_stats(&mut self) -> VarArray {
        self.end_drag();
        let writes = self.open.iter().flat_map(|open| open.draft.unsaved_stats(open.roster()));
        writes.map(|write| to_dictionary(&write).to_variant()).collect()
    }

    /// Notes that one of `unsaved_stats` has been written.
    #[func]
    fn note_stats_saved(&mut self, id: GString) {
        self.open.iter_mut().for_each(|open| open.draft.note_stats_saved(&id.to_string()));
    }

    /// Sets numbers of the resource at `path`, in the text of its `.tres` or `.tscn` file.
    #[func]
    fn write_numbers(path: GString, numbers: VarDictionary) -> GString {
        let path = path.to_string();
        let (name, id) = path.split_once("::").map_or((&*path, None), |it| (it.0, Some(it.1)));
        let file = on_disk(&name.into());
        let write = || {
            let bytes = read_bounded(&file).map_err(|cause| format!("{name}: {cause}"))?;
            let mut text = String::from_utf8(bytes).map_err(|_| format!("{name} is not UTF-8"))?;
            for (key, number) in numbers.iter_shared() {
                let number = to_number(&number).unwrap_or_default().to_string();
                text = resource_text::set(&text, id, &to_text(&key), &number)
                    .ok_or_else(|| format!("{name} no longer holds these stats"))?;
            }
            files::write(&file, text.as_bytes())
        };
        fault(write())
    }

    /// Whether something else has written the file.
    #[func]
    fn is_stale(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.draft.is_stale())
    }

    /// The draft as a whole: its rooms, its problems and the state of its history. During a drag it
    /// has only what a step can change, and only the problems of the enemies in play.
    #[func]
    fn overview(&self) -> VarDictionary {
        if let Some(Drag { excerpt, was_unsaved, .. }) = &self.drag {
            let is_unsaved = *was_unsaved || excerpt.draft.is_unsaved();
            return to_dictionary(
                &json!({ "is_dragging": true, "problems": excerpt.problems(), "is_unsaved": is_unsaved }),
            );
        }
        to_dictionary(&self.open.as_ref().map(|open| {
            json!({
                "originals": open.draft.stats().originals(),
                "is_table_unsaved": open.draft.is_table_unsaved(),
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
        let dragged = self.drag.as_ref().filter(|drag| id == drag.id.as_str());
        to_dictionary(&dragged.map(|drag| &drag.excerpt).or(self.open.as_ref()).map(|open| {
            let enemy = open.enemy(&id.to_string());
            // A boss table has its own stats, which a resource only overrides.
            let all = || stats_edits::NUMBERS.map(|(key, ..)| key.into()).into();
            let editable = self.editable.get(&id.to_string()).cloned();
            let editable = editable.or_else(|| (!enemy.is_of_bosses).then(all)).unwrap_or_default();
            let preset_path = entries::preset_path(enemy.preset_name());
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
                "is_preset_written": page == "archetype" && enemy.document.get(&preset_path).is_some(),
                "summary": summary,
                "parent": enemy.parent.unwrap_or_default(),
                "fallback_seconds": enemy.plan(row).map(|(_, plan)| plan.clip_seconds(1.0)),
                "clips": enemy.clips(),
                "legend": lanes::legend(&enemy, difficulty),
                "lanes": lanes::lanes(&enemy, difficulty, tick),
                "combos": combos::combos(&enemy, difficulty),
                "fields": form::fields(&enemy, &page.to_string(), row, &editable),
            })
        }))
    }

    /// Starts looking for a way out of the attacks `ids` of one enemy, and of all that follows them.
    /// It goes on with the last search if nothing has changed for that.
    #[func]
    fn judge(&mut self, id: GString, difficulty: GString, ids: PackedStringArray) {
        let difficulty = Difficulty::named(&difficulty.to_string()).unwrap_or_default();
        let dragged = self.drag.as_ref().filter(|drag| id == drag.id.as_str());
        let Some(open) = dragged.map(|drag| &drag.excerpt).or(self.open.as_ref()) else { return };
        let question = Question::new(open, &id.to_string(), difficulty, to_strings(&ids));
        if self.judge.as_ref().is_none_or(|judge| !judge.is_on(&question)) {
            self.judge = Some(Judge::start(question));
        }
    }

    /// Of the attack at `place` among those of `judge`: `is_fair`, and for a trap the attack that
    /// `lands` and whether it `is_guess`. Empty until that is known.
    #[func]
    fn verdict(&self, place: u32) -> VarDictionary {
        to_dictionary(&self.judge.as_ref().and_then(|judge| judge.verdict(place as usize)).map(
            |it| {
                let (lands, is_guess) =
                    it.trap.as_ref().map(|it| (&it.hit.attack, it.is_guess)).unzip();
                json!({ "is_fair": it.trap.is_none(), "lands": lands, "is_guess": is_guess })
            },
        ))
    }

    /// The way out or the trap of that verdict, or null.
    #[func]
    fn replay_of(&self, place: u32) -> Option<Gd<RoomReplay>> {
        Some(RoomReplay::of(self.judge.as_ref()?.verdict(place as usize)?.replay.clone()))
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
        self.set(&id.to_string(), gesture, vec![(path, value)])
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
        self.set(&id.to_string(), gesture, changes)
    }

    /// Makes the drag that is under way, if there is one, an edit of the whole table.
    #[func]
    fn end_drag(&mut self) -> GString {
        let Some((drag, open)) = self.drag.take().zip(self.open.as_mut()) else {
            return GString::new();
        };
        let result = open.set(&self.roster, &drag.id, drag.gesture, &drag.changes);
        fault(result.inspect_err(|_| open.apply(&self.roster)))
    }

    /// Adds the enemy `copy`, with the entry and the stats of the enemy `id`.
    #[func]
    fn copy_enemy(&mut self, id: GString, copy: GString) -> GString {
        self.end_drag();
        let (copy, known) =
            (copy.to_string(), self.roster.enemies.keys().cloned().collect::<Vec<_>>());
        let roster = self.open.as_ref().map(|open| open.roster().clone()).unwrap_or_default();
        self.change(&id, |enemy, Version { document, stats }| {
            let taken = enemy.table.enemies.keys().chain(roster.enemies.keys()).chain(&known);
            entries::check_name(&copy, taken)?;
            roster.enemies.get(&id.to_string()).into_iter().for_each(|it| stats.copy(it, &copy));
            entries::copy_enemy(enemy, document, &copy)
        })
    }

    /// Removes an enemy's entry, and if `with_files` also its stats.
    #[func]
    fn remove_enemy(&mut self, id: GString, with_files: bool) -> GString {
        let has_file = self.roster.enemies.contains_key(&id.to_string());
        self.change(&id, |enemy, Version { document, stats }| {
            if with_files || !has_file {
                stats.remove(&id.to_string(), has_file);
            }
            entries::remove_enemy(enemy, document)
        })
    }

    /// Gives the enemy `id` a new preset, which starts as a copy of its own or as the baseline.
    #[func]
    fn add_preset(&mut self, id: GString, name: GString, is_copy: bool) -> GString {
        self.change(&id, |enemy, version| {
            entries::add_preset(enemy, &mut version.document, &name.to_string(), is_copy)
        })
    }

    /// Takes the preset of the enemy `id` out of the table.
    #[func]
    fn remove_preset(&mut self, id: GString) -> GString {
        self.change(&id, |enemy, version| entries::remove_preset(enemy, &mut version.document))
    }

    /// Adds a copy of the attack at `row` after it, or for -1 a plain one at the end.
    #[func]
    fn add_attack(&mut self, id: GString, row: i64) -> GString {
        self.change(&id, |enemy, version| {
            edits::add_row(enemy, &mut version.document, row.try_into().ok())
                .map_err(|it| it.to_string())
        })
    }

    /// Undoes the last edit, or redoes the last that was undone.
    #[func]
    fn travel(&mut self, is_back: bool) {
        self.end_drag();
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

    /// Has each scene that is summoned in the world of `node` given to `adapter`, which returns what
    /// is to fight in its place.
    #[func]
    fn adapt_summons(node: Gd<Node>, adapter: Callable) {
        Stage::of(&node).adapt_summons(adapter);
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
        change: impl FnOnce(&EnemyRows, &mut Version) -> Result<(), String>,
    ) -> GString {
        self.end_drag();
        let Some(open) = &mut self.open else { return NO_TABLE.into() };
        fault(open.edit(&self.roster, &id.to_string(), 0, change))
    }

    fn set(&mut self, id: &str, gesture: i64, changes: Vec<(Path, Value)>) -> GString {
        if self.drag.as_ref().is_some_and(|drag| drag.gesture != gesture || drag.id != id) {
            self.end_drag();
        }
        let Some(open) = &mut self.open else { return NO_TABLE.into() };
        if gesture != 0 && self.drag.is_none() {
            self.drag = Drag::begin(open, id, &to_strings(&self.ids_in_play), gesture);
        }
        fault(match &mut self.drag {
            Some(drag) => (drag.excerpt.set(&drag.roster, id, gesture, &changes))
                .map(|()| drag.changes = changes),
            None => open.set(&self.roster, id, gesture, &changes),
        })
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

fn to_strings(texts: &PackedStringArray) -> Vec<String> {
    texts.as_slice().iter().map(GString::to_string).collect()
}
