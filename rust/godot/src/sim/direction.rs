//! Which director leads a stage, and what it has been set to.

use std::rc::Rc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::fight::Settings;
use godot::classes::Viewport;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::Stage;
use crate::convert::to_text;
use crate::nodes::director::{EnemyDirector, random_seed};
use crate::scene;

#[derive(Default)]
pub struct Directors {
    /// Those that are in the tree. The last of the game's own to come leads.
    placed: Vec<Gd<EnemyDirector>>,
    /// Ours, for a scene that has none.
    understudy: Option<Gd<EnemyDirector>>,
    /// The viewports of the enemies, and so where an understudy belongs. Several can share a world.
    viewports: Vec<InstanceId>,
    is_call_pending: bool,
}

impl Directors {
    fn leader(&self) -> Option<Gd<EnemyDirector>> {
        self.placed.last().or(self.understudy.as_ref()).and_then(scene::alive)
    }
}

impl Stage {
    /// The director that leads, if there is one yet.
    pub fn director(&self) -> Option<Gd<EnemyDirector>> {
        self.directors.borrow().leader()
    }

    /// The director that leads. One is made if need be, and joins the tree at the end of the frame.
    pub fn director_or_understudy(self: &Rc<Self>) -> Gd<EnemyDirector> {
        self.director().unwrap_or_else(|| {
            let understudy = EnemyDirector::understudy(self.clone());
            self.directors.borrow_mut().understudy = Some(understudy.clone());
            self.call_for_director();
            understudy
        })
    }

    /// Sees to it that `member`, which is in the tree, will be stepped. A director that comes later
    /// in the same scene has not entered yet, so the decision waits for the end of the frame.
    pub fn need_director(self: &Rc<Self>, member: &Node) {
        let viewport = member.get_viewport().map(|viewport| viewport.instance_id());
        let mut directors = self.directors.borrow_mut();
        let newcomer = viewport.filter(|viewport| !directors.viewports.contains(viewport));
        directors.viewports.extend(newcomer);
        drop(directors);
        self.call_for_director();
    }

    pub fn is_led_by(&self, id: InstanceId) -> bool {
        self.director().is_some_and(|director| director.instance_id() == id)
    }

    pub fn seat_director(self: &Rc<Self>, director: Gd<EnemyDirector>, is_understudy: bool) {
        self.need_director(&director);
        let mut directors = self.directors.borrow_mut();
        let understudy = directors.understudy.as_ref().and_then(scene::alive);
        if understudy.as_ref() != Some(&director) {
            let seat = if is_understudy { 0 } else { directors.placed.len() };
            directors.placed.insert(seat, director);
            directors.understudy = None;
            understudy.into_iter().for_each(|mut understudy| understudy.queue_free());
        }
    }

    pub fn unseat_director(self: &Rc<Self>, id: InstanceId) {
        let mut directors = self.directors.borrow_mut();
        directors.placed.retain(|director| director.instance_id_unchecked() != id);
        // An understudy that comes back with its scene is then placed, behind the game's own.
        directors.understudy.take_if(|director| director.instance_id_unchecked() == id);
        drop(directors);
        self.call_for_director();
    }

    /// The director's settings. It may run the game's `SessionManager`.
    pub fn settings(&self) -> Settings {
        let Some(director) = self.director() else { return Settings::default() };
        let (name, max_attackers, sleep_distance) = {
            let director = director.bind();
            (director.difficulty.to_string(), director.max_attackers, director.sleep_distance)
        };
        let name = if name.is_empty() { session_difficulty().unwrap_or_default() } else { name };
        let difficulty = Difficulty::named(&name).unwrap_or_else(|| {
            if !name.is_empty() {
                self.warnings.once(format!("{name:?} is not a difficulty, so normal is used. Choose normal, hard or super-hard."));
            }
            Difficulty::Normal
        });
        Settings {
            difficulty,
            max_attackers: max_attackers.clamp(0, u32::MAX.into()) as u32,
            sleep_distance: sleep_distance.max(0.0),
        }
    }

    /// `own`, or if that is 0 the director's next.
    pub fn seed(&self, own: i64) -> u64 {
        match self.director() {
            _ if own != 0 => own as u64,
            Some(mut director) => director.bind_mut().draw_seed(),
            None => random_seed(),
        }
    }

    fn call_for_director(self: &Rc<Self>) {
        if !std::mem::replace(&mut self.directors.borrow_mut().is_call_pending, true) {
            self.defer(Self::place_understudy);
        }
    }

    fn viewports(&self) -> Vec<Gd<Viewport>> {
        let viewports = &mut self.directors.borrow_mut().viewports;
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
        let placed = self.directors.borrow().placed.clone();
        for mut director in placed.iter().filter_map(scene::alive).filter(|it| is_elsewhere(it)) {
            director.bind_mut().take_seat();
        }
        for mut brain in self.brains().iter().filter_map(scene::alive).filter(|it| is_elsewhere(it))
        {
            brain.bind_mut().enter_stage();
        }
        let staying = self.viewports().into_iter().filter(|viewport| !has_left(viewport));
        let staying = staying.map(|viewport| viewport.instance_id()).collect();
        self.directors.borrow_mut().viewports = staying;
    }

    fn place_understudy(self: &Rc<Self>) {
        self.follow_worlds();
        let viewport = self.viewports().into_iter().find(|viewport| viewport.is_inside_tree());
        let viewport = viewport.map(Gd::upcast::<Node>);
        let is_needed = viewport.is_some() && (self.director().is_some() || self.has_members());
        let director =
            if is_needed { Some(self.director_or_understudy()) } else { self.director() };
        self.directors.borrow_mut().is_call_pending = false;
        let Some(mut director) = director.filter(|director| director.get_parent().is_none()) else {
            return;
        };
        let Some(viewport) = viewport else { return director.queue_free() };
        // Under the scene it goes with the scene, and so do the settings that a game has made on it.
        let scene = viewport.get_tree().get_current_scene();
        let mut host = scene
            .filter(|scene| {
                scene.get_viewport().is_some_and(|own| own.instance_id() == viewport.instance_id())
            })
            .unwrap_or(viewport);
        host.add_child_ex(&director).internal(InternalMode::BACK).done();
    }
}

/// `SessionManager.get_session().difficulty`, where the session is a dictionary or an object.
fn session_difficulty() -> Option<String> {
    let mut manager = scene::tree()?.get_root()?.get_node_or_null("SessionManager")?;
    let session =
        manager.has_method("get_session").then(|| manager.try_call("get_session", &[]))?.ok()?;
    let difficulty = match session.try_to::<AnyDictionary>() {
        Ok(session) => session.get("difficulty")?,
        Err(_) => session.try_to::<Gd<Object>>().ok()?.get("difficulty"),
    };
    Some(to_text(&difficulty))
}
