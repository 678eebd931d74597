//! Gives every function and lasting object of every file its place in one program.

use std::collections::{BTreeSet, HashMap};

use gridstep_language::Diagnostic;
use gridstep_text::quote;

use super::builder::Builder;
use crate::front::{PlainMacro, Unit, is_in_stdio};
use crate::library;
use crate::parser::ir::{self, FuncId, ObjectId, Storage, StrId, Ty};
use crate::parser::{SourceRange, TARGET, written_name};
use crate::program::{Function, Home, Passing, Pc, Program, Span, Static, Variable, pointer};

/// The most bytes that globals and `static` variables may take together.
const STATIC_LIMIT: u64 = 64 << 20;

const ERROR_LIMIT: usize = 20;

#[derive(Default)]
pub struct LinkFailure {
    pub errors: Vec<Diagnostic>,
    /// Whether a missing function is one that the library's prelude defines.
    pub needs_prelude: bool,
}

pub struct Linker<'a> {
    pub units: &'a [Unit],
    /// The units from here on are Gridstep's own.
    own_units: usize,
    /// The functions that the program need not define.
    awaited: &'a BTreeSet<String>,
    pub program: Program,
    pub failure: LinkFailure,
    functions: HashMap<(usize, FuncId), usize>,
    /// The function whose body starts at each position of each unit.
    owners: HashMap<(usize, u32), usize>,
    shared_functions: HashMap<&'a str, usize>,
    library_functions: HashMap<&'a str, usize>,
    objects: HashMap<(usize, ObjectId), u64>,
    shared_objects: HashMap<&'a str, u64>,
    strings: HashMap<Vec<u8>, u64>,
    static_bytes: u64,
}

pub fn link(
    units: &[Unit],
    own_units: usize,
    driver: Option<usize>,
    awaited: &BTreeSet<String>,
) -> Result<Program, LinkFailure> {
    let mut linker = Linker {
        units,
        own_units,
        awaited,
        program: Program::default(),
        failure: LinkFailure::default(),
        functions: HashMap::new(),
        owners: HashMap::new(),
        shared_functions: HashMap::new(),
        library_functions: HashMap::new(),
        objects: HashMap::new(),
        shared_objects: HashMap::new(),
        strings: HashMap::new(),
        static_bytes: 0,
    };
    linker.program.driver = driver;
    linker.program.functions.push(Function::default());
    let mut bodies = Vec::new();
    for (unit, Unit { ir, .. }) in units.iter().enumerate() {
        for (id, function) in (0..).map(FuncId).zip(&ir.functions) {
            if function.body.is_some() {
                bodies.push((unit, linker.define_function(unit, id), function));
            }
        }
        for definition in &ir.statics {
            linker.define_object(unit, definition.object);
        }
        linker.define_constants(unit);
    }
    let is_main = |function: &ir::Function| function.name == "main";
    match bodies.iter().find(|(_, _, function)| is_main(function)) {
        Some(&(unit, index, main)) => Builder::start(&mut linker, unit, index, main),
        None => linker.failure.errors.push(units[0].error(
            "missing-main",
            SourceRange::at(0),
            "there is no `main` function, which is where a program starts",
            "add `int main(void) { … }`",
        )),
    }
    for (unit, index, function) in bodies {
        Builder::function(&mut linker, unit, index, function);
        linker.finish_function(index, function);
    }
    match linker.failure.errors.is_empty() {
        true => Ok(linker.program),
        false => Err(linker.failure),
    }
}

impl<'a> Linker<'a> {
    pub fn error(
        &mut self,
        unit: usize,
        code: &'static str,
        range: SourceRange,
        message: String,
        help: &str,
    ) {
        let errors = &mut self.failure.errors;
        if errors.len() < ERROR_LIMIT && errors.iter().all(|known| known.message != message) {
            errors.push(self.units[unit].error(code, range, message, help));
        }
    }

    fn undefined(&mut self, unit: usize, name: &str, range: SourceRange) {
        let message = format!("{} is declared, but no file defines it", quote(name));
        let help = "define it, or add the file that does";
        self.error(unit, "undefined", range, message, help);
    }

    fn define_constants(&mut self, index: usize) {
        let (unit, program) = (&self.units[index], &mut self.program);
        program.constants.extend_from_slice(&unit.macros);
        for constant in &unit.ir.enum_constants {
            let key = (index, constant.owner, constant.value as u64);
            (program.enum_names.entry(key)).or_insert_with(|| constant.name.clone());
            program.constants.push(PlainMacro {
                name: constant.name.clone(),
                body: format!("({})", constant.value),
                place: unit.locate(constant.range).map(|(place, _)| place),
            });
        }
    }

    fn define_function(&mut self, unit: usize, id: FuncId) -> usize {
        let function = self.units[unit].ir.function(id);
        let index = self.program.functions.len();
        let is_visible = unit < self.own_units;
        self.program.functions.push(Function {
            name: function.name.clone(),
            is_visible,
            unit,
            returns: Some(function.sig.ret).filter(|ty| !ty.is_void()),
            parameters: function
                .sig
                .params
                .iter()
                .map(|ty| Passing::of(*ty))
                .chain(function.sig.variadic.then_some(Passing::Rest))
                .collect(),
            result: Passing::of(function.sig.ret),
            ..Function::default()
        });
        self.functions.insert((unit, id), index);
        let body = self.units[unit].body_from(function.range);
        self.owners
            .extend(body.map(|body| ((unit, body.start), index)));
        if !function.is_static {
            self.shared_functions.entry(&function.name).or_insert(index);
        }
        index
    }

    /// Notes what the debugger needs to know of a function whose code has just been written.
    fn finish_function(&mut self, index: usize, source: &ir::Function) {
        let Program {
            functions,
            variables,
            spans,
            ..
        } = &mut self.program;
        let function = &mut functions[index];
        let unit = &self.units[function.unit];
        function.end = spans.len() as Pc;
        for &own in &function.variables {
            let variable = &mut variables[own];
            let Some(id) = variable.object else { continue };
            if source.params.contains(&id) {
                function.parameter_variables.push(own);
            } else if let Home::Static(_) = variable.home {
                // A `static` variable has no instruction of its own, so its scope is found from the text.
                let text = unit.rest_of_block(unit.ir.object(id).range);
                let text = text.and_then(|text| unit.locate(text)).map(Span::new);
                let mut inside = (function.entry..function.end).filter(|&pc| {
                    (spans[pc as usize].zip(text)).is_some_and(|(at, text)| at.starts_within(text))
                });
                let first = inside.next();
                variable.scope =
                    first.map_or(0..0, |first| first..inside.next_back().unwrap_or(first) + 1);
            }
        }
        function.variables.sort_by_key(|&own| {
            let Variable { scope, home, .. } = &variables[own];
            (scope.start, matches!(home, Home::Static(_)))
        });
    }

    fn define_object(&mut self, unit: usize, id: ObjectId) {
        let Unit { ir, .. } = &self.units[unit];
        let object = ir.object(id);
        let size_of = |ty| ir.types.size_of(ty, &TARGET).unwrap_or(0);
        let mut size = size_of(object.ty);
        if let (Ty::Record(record), Some(length)) = (object.ty, object.flexible_len)
            && let Some(tail) = ir.types.record(record).fields.last()
        {
            let element = ir.types.elem(tail.ty).map_or(0, size_of);
            size = size.saturating_add(length.saturating_mul(element));
        }
        self.static_bytes = self.static_bytes.saturating_add(size);
        if self.static_bytes > STATIC_LIMIT {
            let message = "the global and `static` variables take more than 64 MB".to_owned();
            self.error(
                unit,
                "too-large",
                object.range,
                message,
                "make the arrays smaller",
            );
        }
        let is_shared = matches!(object.storage, Storage::Static { exported: true, .. });

        let index = self.program.variables.len();
        let address = self.add_variable(unit, Some(id), object.ty, size as u32);
        self.objects.insert((unit, id), address);
        if is_shared {
            self.shared_objects.insert(&object.name, address);
        }
        let body = self.units[unit].body_from(object.range);
        let body = body.filter(|body| body.start <= object.range.start);
        match body.and_then(|body| self.owners.get(&(unit, body.start))) {
            Some(&function) => self.program.functions[function].variables.push(index),
            None if unit < self.own_units => self.program.globals.push(index),
            None => {}
        }
    }

    /// Adds an object that starts as zeros, and gives its address.
    pub fn add_variable(
        &mut self,
        unit: usize,
        object: Option<ObjectId>,
        ty: Ty,
        size: u32,
    ) -> u64 {
        let variable = self.program.variables.len();
        let address = self.add_static(Static::Variable { variable, size });
        self.program.variables.push(Variable {
            name: object.and_then(|id| written_name(self.units[unit].ir.object(id))),
            unit,
            ty,
            object,
            home: Home::Static(address),
            scope: 0..Pc::MAX,
        });
        address
    }

    fn add_static(&mut self, object: Static) -> u64 {
        self.program.statics.push(object);
        pointer::to_object(self.program.statics.len() as u32)
    }

    /// Equal string constants are one object, as under gcc.
    pub fn text(&mut self, bytes: Vec<u8>) -> u64 {
        if let Some(&address) = self.strings.get(&bytes) {
            return address;
        }
        let address = self.add_static(Static::Text(bytes.clone()));
        self.strings.insert(bytes, address);
        address
    }

    pub fn string(&mut self, unit: usize, id: StrId) -> u64 {
        let string = self.units[unit].ir.string(id);
        let width = string.elem.size_bytes(&TARGET) as usize;
        let values = string.values.iter().chain(&[0]);
        let bytes = values.flat_map(|value| value.to_le_bytes().into_iter().take(width));
        self.text(bytes.collect())
    }

    /// Makes `stdin`, `stdout` and `stderr`, and gives each one's address and first value.
    pub fn add_streams(&mut self) -> Vec<(u64, u64)> {
        let mut streams = Vec::new();
        for name in ["stdin", "stdout", "stderr"] {
            let address = self.add_variable(0, None, Ty::Long, 8);
            self.shared_objects.entry(name).or_insert(address);
            streams.extend(library::external(name).map(|value| (address, value)));
        }
        streams
    }

    /// The address of an object that lasts for the run, which is used at `range`.
    pub fn object(&mut self, unit: usize, id: ObjectId, range: SourceRange) -> u64 {
        let name = self.units[unit].ir.object(id).name.as_str();
        let found = self.objects.get(&(unit, id));
        let found = found.or(self.shared_objects.get(name)).copied();
        found.unwrap_or_else(|| {
            self.undefined(unit, name, range);
            0
        })
    }

    /// The `exit` that runs what was given to `atexit`, if the program can have given anything.
    pub fn exit_with_handlers(&self) -> Option<usize> {
        let mut own = self.units[..self.own_units].iter();
        let registers = own.any(|Unit { ir, .. }| {
            let mut calls = ir.calls.iter();
            calls.any(|call| ir.function(call.callee).name == "atexit")
        });
        let exit = self.shared_functions.get("exit").copied();
        exit.filter(|_| registers)
    }

    /// The index of a function that is used at `range`.
    pub fn function(&mut self, unit: usize, id: FuncId, range: SourceRange) -> Option<usize> {
        let name = self.units[unit].ir.function(id).name.as_str();
        // The prelude means the library's `free`, even if the student has written another.
        let shared = self
            .shared_functions
            .get(name)
            .filter(|_| unit < self.own_units);
        let known = self.functions.get(&(unit, id)).or(shared);
        // So does a driver mean the library's `printf`.
        let is_in = |file| (self.units[unit].locate(range)).is_some_and(|(at, _)| at.file == file);
        let known =
            known.filter(|_| !(self.program.driver.is_some_and(is_in) && is_in_stdio(name)));
        if let Some(&index) = known.or(self.library_functions.get(name)) {
            return Some(index);
        }
        let is_unwritten = self.awaited.contains(name) && !library::is_in_prelude(name);
        let unwritten = is_unwritten.then_some(library::Function::UNWRITTEN);
        let Some(function) = library::find(name).or(unwritten) else {
            self.failure.needs_prelude |= library::is_in_prelude(name);
            self.undefined(unit, name, range);
            return None;
        };
        let index = self.program.functions.len();
        self.library_functions.insert(name, index);
        self.program.functions.push(Function {
            name: name.to_owned(),
            library: Some(function),
            ..Function::default()
        });
        Some(index)
    }
}
