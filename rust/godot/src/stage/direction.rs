//! Which director leads a stage, and what it has been set to.

use std::rc::Rc;

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::fight::Settings;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use super::Stage;
use crate::convert::to_text;
use crate::director::{EnemyDirector, random_seed};
use crate::{scene, target};

#[derive(Default)]
pub struct Directors {
    /// The game's own that are in the tree. The last to come leads.
    placed: Vec<Gd<EnemyDirector>>,
    /// Ours, for a scene that has none.
    understudy: Option<Gd<EnemyDirector>>,
    /// The viewport of the enemies, and so where an understudy belongs.
    viewport: Option<InstanceId>,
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
        self.directors.borrow_mut().viewport =
            member.get_viewport().map(|viewport| viewport.instance_id());
        if self.director().is_none() {
            self.call_for_director();
        }
    }

    pub fn is_led_by(&self, id: InstanceId) -> bool {
        self.director().is_some_and(|director| director.instance_id() == id)
    }

    pub fn seat_director(self: &Rc<Self>, director: Gd<EnemyDirector>) {
        let mut directors = self.directors.borrow_mut();
        let understudy = directors.understudy.as_ref().and_then(scene::alive);
        if understudy.as_ref() != Some(&director) {
            directors.placed.push(director);
            directors.understudy = None;
            understudy.into_iter().for_each(|mut understudy| understudy.queue_free());
        }
    }

    pub fn unseat_director(self: &Rc<Self>, id: InstanceId) {
        let mut directors = self.directors.borrow_mut();
        directors.placed.retain(|director| director.instance_id_unchecked() != id);
        // An understudy that comes back with its scene is then as good as placed.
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

    /// Delivers a landed hit, by the director's `hit_handler` or the target's methods, and tells of it.
    pub fn land_hit(&self, brain: Option<&Gd<Node>>, target: &Gd<Node>, hit: &VarDictionary) {
        let arguments = || [scene::or_null(brain), scene::or_null(Some(target)), hit.to_variant()];
        let handler = self.director().map(|director| director.bind().hit_handler.clone());
        if !self.is_handled("hit_handler", handler, &arguments()) {
            let emitters = [brain.and_then(scene::alive), self.director().map(Gd::upcast)];
            let is_listening =
                emitters.iter().flatten().any(|node| node.has_connections("hit_landed"));
            target::deliver(target, hit, is_listening, &self.warnings);
        }
        if let Some(brain) = brain {
            scene::emit(brain, "hit_landed", &arguments()[1..]);
        }
        if let Some(director) = self.director() {
            scene::emit(&director, "hit_landed", &arguments());
        }
    }

    /// Whether the game's handler, if it has set one, returns true.
    pub(super) fn is_handled(
        &self,
        name: &str,
        handler: Option<Callable>,
        arguments: &[Variant],
    ) -> bool {
        let Some(handler) = handler.filter(Callable::is_valid) else { return false };
        if handler.get_argument_count() < arguments.len() && !handler.is_custom() {
            self.warnings.once(format!(
                "EnemyDirector.{name} must take {} arguments, so it is not called.",
                arguments.len()
            ));
            return false;
        }
        handler.call(arguments).try_to().unwrap_or(false)
    }

    fn call_for_director(self: &Rc<Self>) {
        if !std::mem::replace(&mut self.directors.borrow_mut().is_call_pending, true) {
            self.defer(Self::place_understudy);
        }
    }

    fn place_understudy(self: &Rc<Self>) {
        let viewport = scene::from_id::<Node>(self.directors.borrow().viewport)
            .filter(|viewport| viewport.is_inside_tree());
        let is_needed = viewport.is_some() && self.has_members();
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
    let session = manager.has_method("get_session").then(|| manager.call("get_session", &[]))?;
    let difficulty = match session.try_to::<AnyDictionary>() {
        Ok(session) => session.get("difficulty")?,
        Err(_) => session.try_to::<Gd<Object>>().ok()?.get("difficulty"),
    };
    Some(to_text(&difficulty))
}
