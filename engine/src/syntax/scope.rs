//! Gathers how each function, class and comprehension uses names.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Name, Scope};

type Names = IndexSet<Name, FxBuildHasher>;

#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum ScopeKind {
    #[default]
    Module,
    Function,
    Class,
    Comprehension,
}

#[derive(Default)]
pub struct ScopeBuilder {
    pub kind: ScopeKind,
    pub bound: Names,
    pub used: Names,
    pub globals: Names,
    pub nonlocals: Names,
    used_inside: Names,
    pub is_generator: bool,
    /// How many loops enclose the current statement.
    pub loops: usize,
}

impl ScopeBuilder {
    pub fn new(kind: ScopeKind) -> Self {
        Self { kind, ..Self::default() }
    }

    /// Ends the scope, and tells the enclosing one which names it takes from outside.
    pub fn finish(self, outer: &mut ScopeBuilder) -> Scope {
        let declared = |name: &Name| self.globals.contains(name) || self.nonlocals.contains(name);
        let locals: Names = self.bound.iter().filter(|name| !declared(name)).cloned().collect();
        // A class's names are not visible inside its methods, but for the class itself, which `super()` needs.
        let provides = |name: &Name| match self.kind {
            ScopeKind::Class => &**name == "__class__",
            ScopeKind::Module | ScopeKind::Function | ScopeKind::Comprehension => locals.contains(name),
        };
        let own = self.used.iter().chain(&self.globals).chain(&self.nonlocals).filter(|name| !locals.contains(*name));
        let free: Names = own.chain(self.used_inside.iter().filter(|name| !provides(name))).cloned().collect();
        outer.used_inside.extend(free.iter().cloned());
        Scope {
            captured: self.used_inside.iter().filter(|name| provides(name)).cloned().collect(),
            locals: locals.into_iter().collect(),
            free: free.into_iter().collect(),
            globals: self.globals.into_iter().collect(),
            is_generator: self.is_generator,
        }
    }
}
