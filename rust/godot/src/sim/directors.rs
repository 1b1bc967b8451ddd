//! Which director leads a stage, and what it has been set to.

use std::cell::{RefCell, RefMut};
use std::rc::Rc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::fight::Settings;
use godot::classes::Viewport;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::{SeedSource, Stage};
use crate::convert::to_text;
use crate::scene;

/// What a stage needs of a director. None of it runs a script.
pub trait Director {
    fn settings(&self) -> DirectorSettings;
    fn drawing(&self) -> Drawing;
    fn hit_handler(&self) -> Callable;
    fn technique_handler(&self) -> Callable;
    /// Its `seed`, and what has been drawn from that.
    fn seeds(&self) -> (i64, &RefCell<SeedSource>);
    /// Joins the stage of the world that it is in now.
    fn enter_stage(&mut self);
}

pub type DirectorNode = DynGd<Node, dyn Director>;
/// Makes the director of a scene that has none.
type MakeDirector = fn(Rc<Stage>) -> DirectorNode;

/// The properties that each step reads, as the game has set them.
pub struct DirectorSettings {
    pub difficulty: String,
    pub max_attackers: i64,
    pub sleep_distance: f64,
}

/// The properties that change only what is seen.
#[derive(Clone, Copy, Default)]
pub struct Drawing {
    pub animation_lod: bool,
    pub debug_draw: bool,
    pub show_hazards: bool,
}

#[derive(Default)]
pub struct Directors {
    /// Those that are in the tree. The last of the game's own to come leads.
    placed: Vec<DirectorNode>,
    /// Ours, for a scene that has none, and how to make it.
    automatic: Option<DirectorNode>,
    make: Option<MakeDirector>,
    /// The viewports of the enemies, and so where ours belongs. Several can share a world.
    viewports: Vec<InstanceId>,
    is_check_pending: bool,
    /// Parsed once, since every step looks there.
    session_path: Option<NodePath>,
}

impl Stage {
    /// The director that leads, if there is one yet.
    pub fn director(&self) -> Option<DirectorNode> {
        let Directors { placed, automatic, .. } = &self.bindings.borrow().directors;
        placed.last().or(automatic.as_ref()).and_then(scene::alive_dyn)
    }

    /// The director that leads. If one is needed and there is none, one is made, and joins the tree
    /// at the end of the frame.
    pub fn director_or_automatic(&self) -> Option<DirectorNode> {
        self.director().or_else(|| {
            let make = self.directors().make?;
            let automatic = make(self.this.upgrade()?);
            self.directors().automatic = Some(automatic.clone());
            self.check_director_later();
            Some(automatic)
        })
    }

    /// Sees to it that `member`, which is in the tree, will be stepped. A director that comes later
    /// in the same scene has not entered yet, so the decision waits for the end of the frame.
    pub fn need_director(&self, member: &Node, make: MakeDirector) {
        let viewport = member.get_viewport().map(|viewport| viewport.instance_id());
        let mut directors = self.directors();
        let newcomer = viewport.filter(|viewport| !directors.viewports.contains(viewport));
        directors.viewports.extend(newcomer);
        directors.make = Some(make);
        drop(directors);
        self.check_director_later();
    }

    pub fn is_led_by(&self, id: InstanceId) -> bool {
        self.director().is_some_and(|director| director.instance_id() == id)
    }

    pub fn add_director(&self, director: DirectorNode, is_automatic: bool) {
        let mut directors = self.directors();
        let automatic = directors.automatic.as_ref().and_then(scene::alive_dyn);
        if automatic.as_ref() != Some(&director) {
            let place = if is_automatic { 0 } else { directors.placed.len() };
            directors.placed.insert(place, director);
            directors.automatic = None;
            automatic.into_iter().for_each(|mut automatic| automatic.queue_free());
        }
    }

    pub fn remove_director(&self, id: InstanceId) {
        let mut directors = self.directors();
        directors.placed.retain(|director| director.instance_id_unchecked() != id);
        // Ours, if it comes back with its scene, is then placed behind the game's own.
        directors.automatic.take_if(|director| director.instance_id_unchecked() == id);
        drop(directors);
        self.check_director_later();
    }

    /// The root of the scene that the director is part of, or that one would join. State ids and
    /// the paths in a save start there.
    pub(super) fn scene_root(&self) -> Option<Gd<Node>> {
        let placed = self.director().filter(|director| director.is_inside_tree());
        let root = placed.and_then(|director| director.get_owner().or(director.get_parent()));
        root.or_else(|| self.viewports().into_iter().find(|it| it.is_inside_tree()).map(host_in))
    }

    /// Hands the core the director's settings, for 3D and 2D. It may run the game's `SessionManager`.
    pub(super) fn read_settings(&self) -> Drawing {
        let read = |director: DirectorNode| {
            // Letting go of a bound node is a system call, so a step binds its director once.
            let director = director.dyn_bind();
            (director.settings(), director.drawing())
        };
        let (own, drawing) = self.director().map(read).unzip();
        let settings = own.map_or_else(Settings::default, |own| Settings {
            difficulty: self.difficulty(own.difficulty),
            max_attackers: own.max_attackers.clamp(0, u32::MAX.into()) as u32,
            sleep_distance: own.sleep_distance.max(0.0),
        });
        *self.fight_mut().settings_mut() = settings;
        drawing.unwrap_or_default()
    }

    fn difficulty(&self, name: String) -> Difficulty {
        let name =
            if name.is_empty() { self.session_difficulty().unwrap_or_default() } else { name };
        Difficulty::named(&name).unwrap_or_else(|| {
            if !name.is_empty() {
                self.warnings.once(format!("{name:?} is not a difficulty, so normal is used. Choose normal, hard or super-hard."));
            }
            Difficulty::Normal
        })
    }

    /// `SessionManager.get_session().difficulty`, where the session is a dictionary or an object.
    fn session_difficulty(&self) -> Option<String> {
        let root = scene::tree()?.get_root()?;
        let mut manager = root.get_node_or_null(
            &*self.directors().session_path.get_or_insert_with(|| "SessionManager".into()),
        )?;
        let session = manager
            .has_method("get_session")
            .then(|| manager.try_call("get_session", &[]))?
            .ok()?;
        let difficulty = match session.try_to::<AnyDictionary>() {
            Ok(session) => session.get("difficulty")?,
            Err(_) => session.try_to::<Gd<Object>>().ok()?.get("difficulty"),
        };
        Some(to_text(&difficulty))
    }

    fn directors(&self) -> RefMut<'_, Directors> {
        RefMut::map(self.bindings.borrow_mut(), |bindings| &mut bindings.directors)
    }

    fn check_director_later(&self) {
        if !std::mem::replace(&mut self.directors().is_check_pending, true) {
            self.defer(Self::place_automatic_director);
        }
    }

    fn viewports(&self) -> Vec<Gd<Viewport>> {
        let viewports = &mut self.directors().viewports;
        viewports.retain(|id| id.lookup_validity());
        viewports.iter().filter_map(|&id| scene::from_id(Some(id))).collect()
    }

    /// A scene often gives a viewport its world after the nodes in it have entered, and only a
    /// Node3D is told of that.
    fn follow_worlds(&self) {
        let has_left = |viewport: &Gd<Viewport>| {
            viewport.is_inside_tree()
                && viewport.find_world_3d().map(|world| world.instance_id()) != self.world
        };
        if !self.viewports().iter().any(has_left) {
            return;
        }
        let is_elsewhere = |node: &Node| node.get_viewport().is_some_and(|it| has_left(&it));
        let placed = self.directors().placed.clone();
        for mut director in placed.iter().filter_map(scene::alive_dyn).filter(|it| is_elsewhere(it))
        {
            director.dyn_bind_mut().enter_stage();
        }
        for mut brain in
            self.brains().iter().filter_map(scene::alive_dyn).filter(|it| is_elsewhere(it))
        {
            brain.dyn_bind_mut().enter_stage();
        }
        let staying = self.viewports().into_iter().filter(|viewport| !has_left(viewport));
        let staying = staying.map(|viewport| viewport.instance_id()).collect();
        self.directors().viewports = staying;
    }

    fn place_automatic_director(&self) {
        self.follow_worlds();
        let viewport = self.viewports().into_iter().find(|viewport| viewport.is_inside_tree());
        let is_needed = viewport.is_some()
            && (self.director().is_some()
                || self.has_guards()
                || self.has_hordes()
                || !self.brains().is_empty());
        let director = if is_needed { self.director_or_automatic() } else { self.director() };
        self.directors().is_check_pending = false;
        let Some(mut director) = director.filter(|director| director.get_parent().is_none()) else {
            return;
        };
        let Some(viewport) = viewport else { return director.queue_free() };
        host_in(viewport).add_child_ex(&director.into_gd()).internal(InternalMode::BACK).done();
    }
}

/// Where a director is made. Under the scene it goes with the scene, and so do the settings that a
/// game has made on it.
fn host_in(viewport: Gd<Viewport>) -> Gd<Node> {
    let scene = viewport.get_tree().get_current_scene();
    let scene = scene.filter(|scene| scene.get_viewport().as_ref() == Some(&viewport));
    scene.unwrap_or(viewport.upcast())
}
