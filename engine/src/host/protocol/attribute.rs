//! Attributes: where they are sought, and how functions and properties bind.

use super::super::machine::missing_member;
use crate::host::table::MemberKind;
use crate::host::value::Held;
use crate::host::{Builtin, CallArgs, Class, Error, NativeClass, Object, Result, Value, Vm, classes};
use crate::source::{Code, Diagnostic, Span, nearest};

/// A class attribute that decides how it is bound.
pub enum Descriptor {
    Property { get: Held, set: Held, delete: Held },
    Static(Held),
    ClassMethod(Held),
}

impl Object for Descriptor {
    fn class(&self) -> &'static NativeClass {
        match self {
            Self::Property { .. } => &classes::PROPERTY,
            Self::Static(_) => &classes::STATIC_METHOD,
            Self::ClassMethod(_) => &classes::CLASS_METHOD,
        }
    }
}

/// An attribute as a class holds it.
pub enum Found {
    Defined(Value),
    Row(Builtin),
}

pub fn find_in(classes: &[Class], name: &str) -> Option<Found> {
    classes.iter().find_map(|class| match class {
        Class::Defined(class) => class.attributes.get_str(name).map(Found::Defined),
        Class::Native(class) => class.find(name).map(Found::Row),
    })
}

/// A range or a native object has these by its length, and not as rows of its class.
fn sequence_row(value: &Value, name: &str) -> Option<Found> {
    let has_length = || match value {
        Value::Object(object) => !matches!(object.length(), Ok(None)),
        _ => matches!(value, Value::Range(_)),
    };
    let is_provided = matches!(name, "__len__" | "__iter__" | "__getitem__") && has_length();
    is_provided.then(|| classes::TUPLE.find(name).map(Found::Row))?
}

fn find_in_class(class: &Class, name: &str) -> Option<Found> {
    find_in(std::slice::from_ref(class), name).or_else(|| match class {
        Class::Defined(class) => find_in(&class.ancestors, name),
        Class::Native(_) => classes::OBJECT.find(name).map(Found::Row),
    })
}

impl Vm {
    /// A method that a class written in Python gives to this value, before it is bound.
    pub(in crate::host) fn special(&self, value: &Value, name: &str) -> Option<Value> {
        let Value::Instance(instance) = value else { return None };
        let Class::Defined(class) = &instance.class else { return None };
        let defined =
            |class: &Class| if let Class::Defined(class) = class { class.attributes.get_str(name) } else { None };
        class.attributes.get_str(name).or_else(|| class.ancestors.iter().find_map(defined))
    }

    /// Calls a protocol's method, if a class written in Python or a native object has it.
    pub(in crate::host) fn call_special(
        &mut self,
        value: &Value,
        name: &str,
        args: impl Into<CallArgs>,
    ) -> Result<Option<Value>> {
        let found = match value.plain() {
            _ if let Some(method) = self.special(value, name) => Found::Defined(method),
            Value::Object(object) if let Some(row) = object.class().find(name) => Found::Row(row),
            _ => return Ok(None),
        };
        let method = self.bind(found, Some(value), &value.class())?;
        self.call(&method, args).map(Some)
    }

    /// What an attribute of `class` is when it is read from `object`, or from the class itself.
    pub(in crate::host) fn bind(&mut self, found: Found, object: Option<&Value>, class: &Class) -> Result<Value> {
        let bound = |function: Value| {
            object.into_iter().fold(function, |function, object| Value::bound(function, object.clone()))
        };
        match found {
            Found::Row(row) => match (row.member.kind, object) {
                (MemberKind::Property(_), Some(object)) => {
                    self.call_row(row.member, object.clone(), CallArgs::default())
                }
                (MemberKind::Method(_), _) => Ok(bound(Value::Builtin(row))),
                (MemberKind::Alias(_), _) => {
                    let value = self.row_value(row)?;
                    Ok(if self.is_callable(&value) && !matches!(value, Value::Class(_)) { bound(value) } else { value })
                }
                _ => self.row_value(row),
            },
            Found::Defined(function @ Value::Function(_)) => Ok(bound(function)),
            Found::Defined(value) => match (value.downcast::<Descriptor>(), object) {
                (Some(Descriptor::Property { get, .. }), Some(object)) => self.call(get, [object.clone()]),
                (Some(Descriptor::Static(function)), _) => Ok(function.0.clone()),
                (Some(Descriptor::ClassMethod(function)), _) => {
                    Ok(Value::bound(function.0.clone(), Value::Class(class.clone())))
                }
                _ if self.special(&value, "__get__").is_none() => Ok(value),
                _ => {
                    let args = [object.into(), Value::Class(class.clone())];
                    Ok(self.deeper(|vm| vm.call_special(&value, "__get__", args))?.unwrap_or_default())
                }
            },
        }
    }

    pub fn attribute(&mut self, object: &Value, name: &str) -> Result<Value> {
        self.look_up(object, name)?.ok_or_else(|| self.no_attribute(object, name))
    }

    /// `None` where `hasattr` is false.
    pub fn find_attribute(&mut self, object: &Value, name: &str) -> Result<Option<Value>> {
        match self.look_up(object, name) {
            Err(error) if error.is(&classes::ATTRIBUTE_ERROR) => Ok(None),
            found => found,
        }
    }

    fn look_up(&mut self, object: &Value, name: &str) -> Result<Option<Value>> {
        if self.special(object, "__getattr__").is_none() {
            return self.stored_attribute(object, name);
        }
        // `__getattr__` may store the attribute, and a replay must still take the same path.
        let stored = self.once_optional(|vm| match vm.stored_attribute(object, name) {
            Err(error) if error.is(&classes::ATTRIBUTE_ERROR) => Ok(None),
            found => found,
        })?;
        if stored.is_some() { Ok(stored) } else { self.call_special(object, "__getattr__", [name.into()]) }
    }

    pub(in crate::host) fn stored_attribute(&mut self, object: &Value, name: &str) -> Result<Option<Value>> {
        let class = object.class();
        let found = find_in_class(&class, name).or_else(|| sequence_row(object, name));
        let own = match object {
            Value::Module(module) => self.member(module, name)?,
            Value::Function(function) => function.attributes.get_str(name),
            Value::Instance(instance) if !matches!(&found, Some(Found::Defined(value)) if self.has_setter(value)) => {
                instance.attributes.get_str(name)
            }
            Value::Class(owner) => match find_in_class(owner, name) {
                Some(Found::Row(row)) if found.is_some() && matches!(row.member.kind, MemberKind::Property(_)) => None,
                own => own.map(|own| self.bind(own, None, owner)).transpose()?,
            },
            _ => None,
        };
        if own.is_some() {
            return Ok(own);
        }
        let is_generic = matches!(&found, Some(Found::Row(row)) if *row.owner == classes::OBJECT.path);
        let other = match object.plain() {
            _ if found.is_some() && !is_generic => None,
            Value::Object(native) => native.clone().attribute(self, name)?,
            Value::Method(method) if name != "__class__" => self.deeper(|vm| vm.look_up(&method.function, name))?,
            _ => None,
        };
        if other.is_some() { Ok(other) } else { found.map(|found| self.bind(found, Some(object), &class)).transpose() }
    }

    fn has_setter(&self, attribute: &Value) -> bool {
        matches!(attribute.downcast(), Some(Descriptor::Property { .. }))
            || self.special(attribute, "__set__").is_some()
    }

    pub fn set_attribute(&mut self, object: &Value, name: &str, value: Value) -> Result<()> {
        if self.special(object, "__setattr__").is_some() {
            return self.call_special(object, "__setattr__", [name.into(), value]).map(drop);
        }
        self.store_attribute(object, name, value)
    }

    pub(in crate::host) fn store_attribute(&mut self, object: &Value, name: &str, value: Value) -> Result<()> {
        match object {
            Value::Instance(instance) => match &self.special(object, name) {
                Some(attribute) if let Some(Descriptor::Property { set, .. }) = attribute.downcast() => {
                    if set.is_none() {
                        let message = format!("property '{name}' of '{}' object has no setter", object.type_name());
                        return Err(Error::attribute_error(message));
                    }
                    self.call(set, [object.clone(), value])?;
                }
                Some(attribute) if self.has_setter(attribute) => {
                    self.call_special(attribute, "__set__", [object.clone(), value])?;
                }
                _ => instance.attributes.set_str(name, value),
            },
            Value::Class(Class::Defined(class)) => class.attributes.set_str(name, value),
            Value::Function(function) => function.attributes.set_str(name, value),
            Value::Module(module) => self.set_member(module, name, value),
            Value::Object(native) if native.clone().set_attribute(self, name, &value)? => {}
            _ if find_in_class(&object.class(), name).is_some() => {
                let message = format!("attribute '{name}' of '{}' objects is not writable", object.type_name());
                return Err(Error::attribute_error(message));
            }
            _ => return Err(self.no_attribute(object, name)),
        }
        Ok(())
    }

    pub(in crate::host) fn delete_attribute(&mut self, object: &Value, name: &str) -> Result<()> {
        let removed = match object {
            _ if let Some(result) = self.call_special(object, "__delattr__", [name.into()])? => Some(result),
            Value::Instance(instance) => match self.special(object, name).unwrap_or_default().downcast() {
                Some(Descriptor::Property { delete, .. }) if !delete.is_none() => {
                    Some(self.call(delete, [object.clone()])?)
                }
                _ => instance.attributes.remove_str(name),
            },
            Value::Class(Class::Defined(class)) => class.attributes.remove_str(name),
            Value::Function(function) => function.attributes.remove_str(name),
            _ => None,
        };
        removed.map(drop).ok_or_else(|| self.no_attribute(object, name))
    }

    /// What `dir` gives, in no order.
    pub(in crate::host) fn attribute_names(&self, object: &Value) -> Vec<String> {
        let keys = |dict: &crate::host::Dict| {
            dict.named_items().into_iter().map(|(name, _)| name.to_string()).collect::<Vec<_>>()
        };
        let (mut names, class) = match object {
            Value::Module(module) => {
                return crate::host::machine::member_names(module).into_iter().map(Into::into).collect();
            }
            Value::Class(class) => (Vec::new(), class.clone()),
            Value::Instance(instance) => (keys(&instance.attributes), object.class()),
            _ => (Vec::new(), object.class()),
        };
        for class in class.resolution_order() {
            match class {
                Class::Defined(class) => names.extend(keys(&class.attributes)),
                Class::Native(class) => {
                    names.extend(
                        class
                            .rows()
                            .filter(|row| !matches!(row.kind, MemberKind::Unsupported))
                            .map(|row| row.name.into()),
                    );
                }
            }
        }
        names
    }

    fn no_attribute(&self, object: &Value, name: &str) -> Error {
        let message = match object {
            Value::Module(module) => return missing_member(&classes::ATTRIBUTE_ERROR, module, name),
            Value::Class(class) => format!("type object '{}' has no attribute '{name}'", class.name()),
            _ => format!("'{}' object has no attribute '{name}'", object.type_name()),
        };
        let mut error = Error::attribute_error(message);
        if let Value::Object(native) = object {
            let message = format!("`{}.{name}` is not supported, or does not exist", native.class().path);
            error = error.reported_as(Diagnostic::error(Code::Unsupported, Span::NONE, message));
        }
        match nearest(name, self.attribute_names(object).iter().map(String::as_str)) {
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None if object.is_none() => error.help("a function with no `return`, and a kernel, give `None`"),
            None if matches!(object, Value::Object(_)) => error.help("`dir(...)` of the object lists what it has"),
            None => error,
        }
    }
}
