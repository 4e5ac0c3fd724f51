//! Making classes and their instances, and `super`.

use std::rc::Rc;

use super::attribute::{Descriptor, Found, find_in};
use crate::host::value::{DefinedClass, Held, Instance};
use crate::host::{CallArgs, Class, Dict, Error, NativeClass, Object, Result, Value, Vm, classes};
use crate::source::limits;
use crate::syntax::Name;

/// The attributes of `receiver`, sought in the classes that follow one of its own.
struct Super {
    classes: Vec<Class>,
    owner: Class,
    receiver: Held,
}

impl Object for Super {
    fn class(&self) -> &'static NativeClass {
        &classes::SUPER
    }

    fn attribute(self: Rc<Self>, vm: &mut Vm, name: &str) -> Result<Option<Value>> {
        let object = Some(&*self.receiver).filter(|receiver| !matches!(receiver, Value::Class(_)));
        find_in(&self.classes, name).map(|found| vm.bind(found, object, &self.owner)).transpose()
    }
}

/// The C3 order of the ancestors of a class with these bases.
fn linearize(bases: &[Class]) -> Result<Vec<Class>> {
    let mut lists: Vec<Vec<Class>> = bases.iter().map(Class::resolution_order).chain([bases.to_vec()]).collect();
    let mut order = Vec::new();
    while !lists.is_empty() {
        let is_free = |head: &&Class| !lists.iter().any(|list| list[1..].iter().any(|later| later.is(head)));
        let next = lists.iter().map(|list| &list[0]).find(is_free).cloned();
        let next = next.ok_or_else(|| Error::type_error("Cannot create a consistent method resolution order (MRO)"))?;
        lists.retain_mut(|list| {
            list.retain(|class| !class.is(&next));
            !list.is_empty()
        });
        order.push(next);
        if order.len() > limits::CLASS_ANCESTORS {
            return Err(Error::limit(format!("a class may have at most {} ancestors", limits::CLASS_ANCESTORS)));
        }
    }
    Ok(order)
}

impl Vm {
    pub(in crate::host) fn define_class(&mut self, name: Name, bases: &[Value], attributes: Rc<Dict>) -> Result<Value> {
        let class_of = |base: &Value| {
            if let Value::Class(class) = base {
                Ok(class.clone())
            } else {
                Err(Error::expected("a class as a base", base))
            }
        };
        let mut bases = bases.iter().map(class_of).collect::<Result<Vec<_>>>()?;
        if bases.iter().any(|base| base.is(&Class::Native(&classes::TYPE))) {
            return Err(metaclass());
        }
        if bases.is_empty() {
            bases.push(Class::Native(&classes::OBJECT));
        }
        for implicit in ["__new__", "__init_subclass__", "__class_getitem__"] {
            if let Some(function @ Value::Function(_)) = attributes.get_str(implicit) {
                let wrap = if implicit == "__new__" { Descriptor::Static } else { Descriptor::ClassMethod };
                attributes.set_str(implicit, Value::object(wrap(Held(function))));
            }
        }
        if attributes.get_str("__eq__").is_some() && attributes.get_str("__hash__").is_none() {
            attributes.set_str("__hash__", Value::None);
        }
        if attributes.get_str("__getattribute__").is_some() {
            return Err(
                Error::unsupported("`__getattribute__` is not supported").help("use `__getattr__` or a property")
            );
        }
        Ok(Value::Class(Class::Defined(Rc::new(DefinedClass {
            name,
            ancestors: linearize(&bases)?,
            bases,
            attributes,
        }))))
    }

    /// Tells a new class's attributes and ancestors about it.
    pub(in crate::host) fn announce_class(&mut self, value: &Value, mut keywords: Vec<(Name, Value)>) -> Result<()> {
        let Value::Class(owner @ Class::Defined(class)) = value else { return Ok(()) };
        if let Some(index) = keywords.iter().position(|(name, _)| &**name == "metaclass")
            && !matches!(keywords.remove(index).1, Value::Class(class) if class.name() == "ABCMeta")
        {
            return Err(metaclass());
        }
        self.once(|vm| {
            for (name, attribute) in class.attributes.items() {
                vm.call_special(&attribute, "__set_name__", [value.clone(), name])?;
            }
            Ok(Value::None)
        })?;
        if let Some(found) = find_in(&class.ancestors, "__init_subclass__") {
            let method = self.bind(found, None, owner)?;
            self.call(&method, CallArgs { positional: Vec::new(), keywords })?;
        }
        Ok(())
    }

    pub(in crate::host) fn instantiate(&mut self, class: &Class, args: CallArgs) -> Result<Value> {
        let order = class.resolution_order();
        let object = match find_in(&order, "__new__") {
            Some(found @ Found::Defined(_)) => {
                let (new, mut args) = (self.bind(found, None, class)?, args.clone());
                args.positional.insert(0, Value::Class(class.clone()));
                self.call(&new, args)?
            }
            _ => self.once(|vm| vm.allocate(class, args.clone()))?,
        };
        match find_in(&order, "__init__") {
            _ if !object.class().inherits(class) => {}
            Some(Found::Row(row)) if *row.owner == classes::OBJECT.path => {
                let is_bare = matches!(&object, Value::Instance(instance) if instance.base.is_none());
                if is_bare
                    && args.positional.len() + args.keywords.len() > 0
                    && self.special(&object, "__new__").is_none()
                {
                    return Err(Error::type_error(format!("{}() takes no arguments", class.name())));
                }
            }
            Some(found) => {
                let initialize = self.bind(found, Some(&object), class)?;
                self.call(&initialize, args)?;
            }
            None => {}
        }
        Ok(object)
    }

    /// `object.__new__`: an instance, with the built-in value inside it if its class extends one.
    pub(in crate::host) fn allocate(&mut self, class: &Class, args: CallArgs) -> Result<Value> {
        if class.is_exception() {
            return Ok(Value::Instance(Instance::exception(class.clone(), args.positional)));
        }
        let native = |class: Class| if let Class::Native(class) = class { Some(class) } else { None };
        let base = match class.resolution_order().into_iter().find_map(native).filter(|base| !base.is(&classes::OBJECT))
        {
            None => None,
            Some(base) if base.constructor.is_none() => {
                return Err(Error::type_error(format!("cannot create '{}' instances", base.path)));
            }
            Some(base) if base.find("__init__").is_some() => Some(self.call(&base.into(), [])?),
            Some(base) => Some(self.call(&base.into(), args)?),
        };
        Ok(Value::Instance(Instance::new(class.clone(), base)))
    }

    pub(in crate::host) fn super_of(&mut self, class: &Value, receiver: &Value) -> Result<Value> {
        let owner = if let Value::Class(owner) = receiver { owner.clone() } else { receiver.class() };
        let order = owner.resolution_order();
        let position = order.iter().position(|ancestor| Value::Class(ancestor.clone()).is(class));
        let position = position
            .ok_or_else(|| Error::type_error("super(type, obj): obj must be an instance or subtype of type"))?;
        Ok(Value::object(Super { classes: order[position + 1..].to_vec(), owner, receiver: Held(receiver.clone()) }))
    }
}

fn metaclass() -> Error {
    Error::unsupported("metaclasses are not supported").help("use a class decorator, or `__init_subclass__`")
}
