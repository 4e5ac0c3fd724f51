//! Results that have been promised but not computed, so that the operations which use them can be fused with them.
//!
//! The machine shows `intercept` every operation while there are any, and they are computed before one could notice.

use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use super::expression::Node;
use super::home::Home;
use super::jit;
use super::kernels::{Origin, map};
use crate::array::Array;
use crate::host::modules::numpy::ArrayObject;
use crate::host::{Error, Result, Value, Vm};
use crate::source::Span;

struct Promise {
    object: Weak<ArrayObject>,
    array: Array,
    node: Rc<Node>,
    home: Home,
    origin: Origin,
    /// Whether a later operation has taken it in. If the program has also let go of it, it is never computed alone.
    is_absorbed: bool,
}

#[derive(Default)]
pub struct Deferred(VecDeque<Promise>);

impl Deferred {
    fn position(&self, value: &Value) -> Option<usize> {
        let object = value.downcast::<ArrayObject>()?;
        self.0.iter().position(|promise| std::ptr::eq(promise.object.as_ptr(), object))
    }

    pub fn holds(&self, value: &Value) -> bool {
        self.position(value).is_some()
    }

    /// How many there are, and whether one comes from this place, as happens in a loop's next round.
    pub fn census(&self, span: Span) -> (usize, bool) {
        (self.0.len(), self.0.iter().any(|promise| promise.origin.span == span))
    }

    pub fn node(&self, value: &Value) -> Option<Rc<Node>> {
        Some(self.0[self.position(value)?].node.clone())
    }

    pub fn absorb(&mut self, values: &[Value]) {
        for value in values {
            if let Some(position) = self.position(value) {
                self.0[position].is_absorbed = true;
            }
        }
    }
}

/// An array that will hold the expression's value.
pub fn promise(vm: &mut Vm, node: Rc<Node>, shape: &[usize], home: Home, origin: Origin) -> Result<Value> {
    let array = home.allocate(node.dtype, shape)?;
    array.storage().promise_overwrite();
    let value = home.value(array.clone())?;
    let object = value.downcast_rc::<ArrayObject>().as_ref().map_or_else(Weak::new, Rc::downgrade);
    vm.state::<Deferred>().0.push_back(Promise { object, array, node, home, origin, is_absorbed: false });
    vm.show_every_operation(true);
    Ok(value)
}

/// Computes what has been promised, but for `temporary`, which only the caller holds and is about to absorb.
///
/// It may pause. Each promise is forgotten as it is kept, so a second call goes on where the first stopped.
pub fn settle(vm: &mut Vm, temporary: Option<&Value>) -> Result<()> {
    loop {
        let deferred = vm.state::<Deferred>();
        let spared = temporary.and_then(|value| deferred.position(value));
        let Some(next) = (0..deferred.0.len()).find(|&position| Some(position) != spared) else {
            let remains = spared.is_some();
            vm.show_every_operation(remains);
            return Ok(());
        };
        let Some(promise) = deferred.0.remove(next) else { return Ok(()) };
        if promise.is_absorbed && promise.object.strong_count() == 0 {
            continue;
        }
        let Promise { home, origin, node, array, .. } = &promise;
        match vm.speaking_of(origin.span, |vm| map(vm, home, origin, node, array)) {
            Ok(()) => {
                node.stored.get_or_init(|| array.clone());
                jit::count_offloaded(vm, origin.span);
            }
            Err(pause @ (Error::Pending(_) | Error::Suspended)) => {
                vm.state::<Deferred>().0.insert(next, promise);
                return Err(pause);
            }
            Err(error) => return Err(error),
        }
    }
}
