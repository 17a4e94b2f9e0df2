//! Resolves the names of a parsed file, and applies each rule to each binding of its object.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::formula::{Formula, Value};
use super::model::{ALWAYS, Alternative, Cell, Condition, InForce, Instance, Model, StageBound};
use super::pattern::{self, Home, Place, Symbols};
use super::syntax::{Body, Bounds, Declaration, File, Grid, Name, Pattern, Slot, Target};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::slips::{MOST_CANDIDATES, is_slip};
use crate::base::words::{self, quoted};

/// Bounds the size of a model, which is its rules times their bindings.
const MAX_TERMS: usize = 2_000_000;
const MAX_NAME: usize = 200;

#[derive(Debug)]
struct Binding<'a> {
    label: String,
    shape: &'a [usize],
    places: Vec<Place>,
}

#[derive(Debug, Default)]
struct Object<'a> {
    /// Its `Obj`, as a binding to cells of its own.
    declared: Option<Binding<'a>>,
    bindings: Vec<Binding<'a>>,
    /// Whether it has a `DesObj`, even one with errors.
    is_described: bool,
}

/// What the `Opt` rules that are alternatives to each other have in common.
#[derive(PartialEq, Eq, Hash)]
struct OptGroup<'a> {
    object: &'a str,
    label: &'a str,
    binding: usize,
}

struct Compiler<'a, 'd> {
    symbols: Symbols<'a>,
    cells: HashMap<&'a str, Place>,
    model: Model,
    /// Indices into the model's conditions.
    groups: HashMap<OptGroup<'a>, usize>,
    terms: usize,
    diagnostics: &'d mut Diagnostics,
}

fn repeated(name: Name, what: &str) -> Diagnostic {
    Diagnostic::error(name.span, format!("the {what} {} is repeated", quoted(name.text)))
}

fn shape_in_words(shape: &[usize]) -> String {
    match shape {
        [length] => format!("one row of {length}"),
        _ => format!("rows of {}", words::list(shape, "and")),
    }
}

pub fn compile<'a>(file: &'a File<'a>, diagnostics: &mut Diagnostics) -> Option<Model> {
    let symbols = symbols(file, diagnostics);
    let model = Model {
        lists: symbols.lists.iter().map(|list| list.iter().map(|&symbol| symbol.into()).collect()).collect(),
        cells: Vec::new(),
        shape: file.board.shape.clone(),
        start: Formula::All(Vec::new()),
        end: Formula::All(Vec::new()),
        conditions: Vec::new(),
        instances: Vec::new(),
        largest_bound: None,
    };
    let mut compiler =
        Compiler { symbols, cells: HashMap::new(), model, groups: HashMap::new(), terms: 0, diagnostics };
    let board = compiler.board(&file.board)?;
    if let Some([start, end]) = &file.ends {
        let mut lower =
            |pattern| Formula::All(compiler.lower(std::slice::from_ref(pattern), &board).unwrap_or_default());
        (compiler.model.start, compiler.model.end) = (lower(start), lower(end));
    }
    let labels = labels(file, compiler.diagnostics);
    let objects = compiler.objects(file, &labels, board);
    report_mistyped_bindings(file, &objects, compiler.diagnostics);
    for (declaration, label) in file.declarations.iter().zip(&labels) {
        match declaration {
            _ if compiler.diagnostics.is_full() || compiler.terms > MAX_TERMS => break,
            Declaration::AllDif(bounds, cells) => compiler.all_different(*bounds, cells),
            Declaration::Rule(bounds, target, body) => compiler.rule(*bounds, *target, label, body, &objects),
            Declaration::Obj(..) | Declaration::DesObj(..) => {}
        }
    }
    Some(compiler.model)
}

fn symbols<'a>(file: &File<'a>, diagnostics: &mut Diagnostics) -> Symbols<'a> {
    let mut symbols = Symbols::default();
    for (index, list) in file.lists.iter().enumerate() {
        match (*symbols.list_ids.entry(list.name.text).or_insert(index), list.name.text) {
            (first, _) if first == index => {}
            (_, "") => diagnostics
                .push(Diagnostic::error(list.name.span, "there is a second symbol list with no name")),
            _ => diagnostics.push(repeated(list.name, "symbol list")),
        }
        for (value, &symbol) in list.symbols.iter().enumerate() {
            let homes = symbols.homes.entry(symbol.text).or_default();
            if homes.last().is_some_and(|home| home.list == index) {
                diagnostics.push(repeated(symbol, "symbol"));
            }
            homes.push(Home { list: index, value: value as Value });
        }
        symbols.lists.push(list.symbols.iter().map(|symbol| symbol.text).collect());
    }
    symbols
}

/// The label of each declaration: its own, or one from the counter that unlabelled ones share.
fn labels(file: &File, diagnostics: &mut Diagnostics) -> Vec<String> {
    let (mut counter, mut seen) = (0.., HashSet::new());
    let mut label = |kind: &'static str, target: &Target| match target.label {
        None => format!("+{kind}{}+", counter.next().unwrap_or(0)),
        Some(label) => {
            if !seen.insert((kind, target.object.text.to_owned(), label.text.to_owned())) {
                diagnostics.push(
                    repeated(label, "label")
                        .help(format!("{} has another {kind} with it", target.object.text)),
                );
            }
            words::shortened(label.text, MAX_NAME).into_owned()
        }
    };
    let of_declaration = |declaration: &Declaration| match declaration {
        Declaration::DesObj(target, _) => label("DesObj", target),
        Declaration::Rule(_, target, Body::Req(_)) => label("Req", target),
        Declaration::Rule(_, target, Body::Transition(..)) => label("Trans", target),
        _ => String::new(),
    };
    file.declarations.iter().map(of_declaration).collect()
}

/// A `DesObj` whose object is mistyped binds an object of its own, which escapes the rules about the one that was meant.
fn report_mistyped_bindings(file: &File, objects: &HashMap<&str, Object>, diagnostics: &mut Diagnostics) {
    let (mut ruled, mut bound) = (BTreeSet::new(), Vec::new());
    for declaration in &file.declarations {
        match declaration {
            Declaration::Rule(_, target, _) => _ = ruled.insert(target.object.text),
            Declaration::DesObj(target, _) => bound.push(target.object),
            Declaration::Obj(..) | Declaration::AllDif(..) => {}
        }
    }
    // Where the other has no binding at all, its rule is reported instead.
    let is_described = |name: &&str| objects.get(name).is_some_and(|object| object.is_described);
    let meant: Vec<&str> = ruled.iter().copied().filter(is_described).take(200).collect();
    for name in bound.into_iter().filter(|name| !ruled.contains(name.text)).take(MOST_CANDIDATES) {
        if let Some(twin) = meant.iter().find(|twin| is_slip(name.text, twin)) {
            let message = format!("no rule is about {}", quoted(name.text));
            diagnostics.push(Diagnostic::error(name.span, message).suggest_name(twin));
        }
    }
}

impl<'a> Compiler<'a, '_> {
    /// The slots as a binding to cells numbered from 0.
    fn slots(&mut self, slots: &'a Grid<Slot>, label: &str) -> Option<Binding<'a>> {
        let place = |(spot, slot): (usize, &Slot)| {
            let list = self.symbols.list_ids.get(slot.list.map_or("", |list| list.text)).ok_or_else(|| {
                match slot.list {
                    Some(list) => {
                        Diagnostic::error(list.span, format!("there is no symbol list {}", quoted(list.text)))
                    }
                    None => Diagnostic::error(slot.name.span, "there is no default symbol list")
                        .help("name one, as in cell:list"),
                }
            });
            self.diagnostics.keep(list).map(|&list| Place { spot, list })
        };
        let places: Vec<_> = slots.items.iter().enumerate().map(place).collect();
        Some(Binding {
            label: label.into(),
            shape: &slots.shape,
            places: places.into_iter().collect::<Option<_>>()?,
        })
    }

    fn board(&mut self, board: &'a Grid<Slot<'a>>) -> Option<Binding<'a>> {
        let binding = self.slots(board, "Board")?;
        for (slot, &place) in board.items.iter().zip(&binding.places) {
            if self.cells.insert(slot.name.text, place).is_some() {
                self.diagnostics.push(repeated(slot.name, "cell"));
            }
            self.model.cells.push(Cell { name: slot.name.text.into(), list: place.list, dots: slot.dots });
        }
        Some(binding)
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(span, message));
    }

    fn places(&mut self, names: &Grid<Name>) -> Option<Vec<Place>> {
        let mut places = Vec::new();
        for name in &names.items {
            match self.cells.get(name.text) {
                Some(&place) => places.push(place),
                None if self.diagnostics.is_full() => {}
                None => self.diagnostics.push(
                    Diagnostic::error(name.span, format!("the board has no cell {}", quoted(name.text)))
                        .suggest(name.text, self.model.cells.iter().map(|cell| cell.name.as_str())),
                ),
            }
        }
        (places.len() == names.items.len()).then_some(places)
    }

    fn objects(
        &mut self,
        file: &'a File<'a>,
        labels: &[String],
        board: Binding<'a>,
    ) -> HashMap<&'a str, Object<'a>> {
        let mut objects =
            HashMap::from([("Board", Object { declared: None, bindings: vec![board], is_described: true })]);
        for declaration in &file.declarations {
            if let Declaration::Obj(name, slots) = declaration {
                let object = Object { declared: self.slots(slots, name.text), ..Object::default() };
                if objects.insert(name.text, object).is_some() {
                    self.diagnostics.push(repeated(*name, "object"));
                }
            }
        }
        for (declaration, label) in file.declarations.iter().zip(labels) {
            let Declaration::DesObj(target, cells) = declaration else { continue };
            let object = objects.entry(target.object.text).or_default();
            object.is_described = true;
            let Some(places) = self.places(cells) else { continue };
            let binding = Binding { label: label.clone(), shape: &cells.shape, places };
            let agreement =
                object.declared.as_ref().map_or(Ok(()), |declared| agree(declared, &binding, cells));
            if self.diagnostics.keep(agreement).is_some() {
                object.bindings.push(binding);
            }
        }
        objects
    }

    fn lower(&mut self, sides: &[Pattern], binding: &Binding) -> Option<Vec<Formula>> {
        if let Some(side) = sides.iter().find(|side| side.shape != binding.shape) {
            let (found, wanted) = (shape_in_words(&side.shape), shape_in_words(binding.shape));
            let error = Diagnostic::error(
                side.span,
                format!("this pattern has {found}, but its object has {wanted}"),
            );
            self.diagnostics.push(error.help("only ; ends a row, not a line break"));
            return None;
        }
        self.terms +=
            sides.iter().flat_map(|side| &side.items).map(|term| 1 + term.list.len()).sum::<usize>();
        if self.terms > MAX_TERMS {
            self.error(sides[0].span, "the rules, times their bindings, come to over 2,000,000 terms");
            return None;
        }
        Some(pattern::lower(sides, &binding.places, self.model.cells.len(), &self.symbols, self.diagnostics))
    }

    fn all_different(&mut self, bounds: Option<Bounds>, cells: &Grid<Name>) {
        let Some(places) = self.places(cells) else { return };
        if let Some(odd) = places.iter().position(|place| place.list != places[0].list) {
            self.error(cells.items[odd].span, "the cells of an AllDif must share one symbol list");
        }
        let stages =
            bounds.map_or(ALWAYS, |bounds| bounds.first.max(0) as usize..(bounds.last + 1).max(0) as usize);
        self.model
            .conditions
            .push(Condition::Distinct(stages, places.iter().map(|place| place.spot).collect()));
    }

    fn in_force(&mut self, bounds: Option<Bounds>, body: &Body) -> InForce {
        let Some(Bounds { first, last, span }) = bounds else { return ALWAYS };
        let end = if matches!(body, Body::Transition(..)) { last - 1 } else { last };
        if first < 0 {
            self.error(span, "a range cannot start below 0");
        } else if first >= end {
            let help = "(a:b) covers the stages from a up to but not including b, and the steps between them";
            self.diagnostics
                .push(Diagnostic::error(span, "with this range the rule is never in force").help(help));
        }
        if self.model.largest_bound.is_none_or(|largest| last > largest.stages as i64) {
            self.model.largest_bound = Some(StageBound { stages: last.max(0) as usize, span });
        }
        first.max(0) as usize..end.max(0) as usize
    }

    fn rule(
        &mut self,
        bounds: Option<Bounds>,
        target: Target<'a>,
        label: &str,
        body: &Body,
        objects: &HashMap<&str, Object>,
    ) {
        let in_force = self.in_force(bounds, body);
        let sides = match body {
            Body::Req(pattern) | Body::Opt(pattern) => std::slice::from_ref(pattern),
            Body::Transition(_, sides) => sides,
        };
        let (name, object) = (target.object, objects.get(target.object.text));
        let Some(object) = object.filter(|object| !object.bindings.is_empty()) else {
            if !object.is_some_and(|object| object.is_described) {
                let mut others: Vec<&str> = objects
                    .keys()
                    .copied()
                    .filter(|other| *other != name.text)
                    .take(MOST_CANDIDATES)
                    .collect();
                others.sort_unstable();
                let message = format!("no DesObj binds {}, so this rule would do nothing", quoted(name.text));
                let error = Diagnostic::error(name.span, message).suggest(name.text, others);
                self.diagnostics.push(error.or_help("bind it to cells, or remove the rule"));
            }
            return;
        };
        for (index, binding) in object.bindings.iter().enumerate() {
            let Some(parts) = self.lower(sides, binding) else { return };
            let (tests_nothing, formula, conditions) =
                (parts.is_empty(), Formula::All(parts), &mut self.model.conditions);
            let group = match body {
                Body::Req(_) => conditions.len(),
                Body::Opt(pattern) if tests_nothing => {
                    let message = "this alternative tests nothing, so it would be left out of its group";
                    let help = "remove it, or remove the whole group if any board will do";
                    return self.diagnostics.push(Diagnostic::error(pattern.span, message).help(help));
                }
                Body::Opt(_) => {
                    let label = target.label.map_or("", |label| label.text);
                    *self
                        .groups
                        .entry(OptGroup { object: name.text, label, binding: index })
                        .or_insert(conditions.len())
                }
                Body::Transition(firing, _) => {
                    let cells = BTreeSet::from_iter(binding.places.iter().map(|place| place.spot));
                    self.model.instances.push(Instance {
                        rule: label.into(),
                        binding: binding.label.clone(),
                        span: sides[0].span.to(sides[1].span),
                        firing: *firing,
                        steps: in_force.clone(),
                        cells: cells.into_iter().collect(),
                        formula,
                    });
                    continue;
                }
            };
            let alternative = Alternative { stages: in_force.clone(), formula };
            match conditions.get_mut(group) {
                Some(Condition::OneOf(alternatives)) => alternatives.push(alternative),
                _ => conditions.push(Condition::OneOf(vec![alternative])),
            }
        }
    }
}

fn agree(declared: &Binding, binding: &Binding, cells: &Grid<Name>) -> Result<(), Diagnostic> {
    let odd = declared.places.iter().zip(&binding.places).position(|(slot, cell)| slot.list != cell.list);
    if declared.shape != binding.shape {
        let (found, wanted) = (shape_in_words(binding.shape), shape_in_words(declared.shape));
        Err(Diagnostic::error(cells.span, format!("this binding has {found}, but its Obj has {wanted}")))
    } else if let Some(odd) = odd {
        let message = "this cell's symbol list is not that of its slot in the Obj";
        Err(Diagnostic::error(cells.items[odd].span, message))
    } else {
        Ok(())
    }
}
