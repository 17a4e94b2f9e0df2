//! The grammar of a `.tb` file.

use super::lexer::{KEYWORDS, Token, starts_declaration, tokens};
use crate::base::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::base::words::quoted;

type Parsed<T> = Result<T, Diagnostic>;

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Debug)]
pub struct Grid<T> {
    pub items: Vec<T>,
    /// The length of each row.
    pub shape: Vec<usize>,
    pub span: Span,
}

/// A cell of the board or of an `Obj`, as in `..name:list`.
#[derive(Clone, Copy, Debug)]
pub struct Slot<'a> {
    pub dots: usize,
    pub name: Name<'a>,
    pub list: Option<Name<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub negated: bool,
    pub name: Name<'a>,
}

/// `?` has neither part; `x:(…)` has both.
#[derive(Debug)]
pub struct Term<'a> {
    pub head: Option<Entry<'a>>,
    pub list: Vec<Entry<'a>>,
}

pub type Pattern<'a> = Grid<Term<'a>>;

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub first: i64,
    pub last: i64,
    pub span: Span,
}

/// `Trans`, `TransSim` or `TransLock`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Firing {
    Alone,
    Simultaneous,
    Lock,
}

#[derive(Debug)]
pub enum Body<'a> {
    Req(Pattern<'a>),
    Opt(Pattern<'a>),
    Transition(Firing, [Pattern<'a>; 2]),
}

#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub label: Option<Name<'a>>,
    pub object: Name<'a>,
}

#[derive(Debug)]
pub enum Declaration<'a> {
    Obj(Name<'a>, Grid<Slot<'a>>),
    DesObj(Target<'a>, Grid<Name<'a>>),
    AllDif(Option<Bounds>, Grid<Name<'a>>),
    Rule(Option<Bounds>, Target<'a>, Body<'a>),
}

#[derive(Debug)]
pub struct SymbolList<'a> {
    /// For the default list, empty and at its keyword.
    pub name: Name<'a>,
    pub symbols: Vec<Name<'a>>,
}

#[derive(Debug)]
pub struct File<'a> {
    pub lists: Vec<SymbolList<'a>>,
    pub board: Grid<Slot<'a>>,
    pub ends: Option<[Pattern<'a>; 2]>,
    pub declarations: Vec<Declaration<'a>>,
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token, Span)>,
    at: usize,
}

pub fn parse<'a>(text: &'a str, diagnostics: &mut Diagnostics) -> Option<File<'a>> {
    let tokens: Vec<_> = tokens(text).filter(|(token, _)| *token != Token::Comment).collect();
    for &(_, span) in tokens.iter().filter(|(token, _)| *token == Token::Stray).take(20) {
        let message = format!("\"{}\" has no meaning in a model", text[span.range()].escape_debug());
        diagnostics.push(
            Diagnostic::error(span, message)
                .help("names are ASCII letters, digits, - and _; comments start with #"),
        );
    }
    if diagnostics.has_errors() {
        return None;
    }
    let mut parser = Parser { text, tokens, at: 0 };
    let head = diagnostics.keep(parser.head());
    let mut declarations = Vec::new();
    let mut is_lost = head.is_none();
    while parser.at < parser.tokens.len() && !diagnostics.is_full() {
        // After an error, reading goes on at the next word that starts a declaration.
        if is_lost && !starts_declaration(parser.peek()) {
            parser.at += 1;
            continue;
        }
        let declaration = diagnostics.keep(parser.declaration());
        is_lost = declaration.is_none();
        declarations.extend(declaration);
    }
    head.filter(|_| !diagnostics.has_errors()).map(|head| File { declarations, ..head })
}

impl<'a> Parser<'a> {
    fn span(&self) -> Span {
        let end = || Span::at(self.tokens.last().map_or(0, |(_, span)| span.end));
        self.tokens.get(self.at).map_or_else(end, |&(_, span)| span)
    }

    fn previous(&self) -> Span {
        let (_, span) = self.tokens[self.at - 1];
        span
    }

    fn peek(&self) -> &'a str {
        &self.text[self.span().range()]
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        self.at += usize::from(found);
        found
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        match self.peek() {
            "" => Diagnostic::error(self.span(), format!("expected {wanted}, but the file ends")),
            found => Diagnostic::error(self.span(), format!("expected {wanted}, found {}", quoted(found))),
        }
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self
                .expected(&quoted(token))
                .suggest(self.peek(), KEYWORDS.into_iter().filter(|word| *word == token)))
        }
    }

    fn is_at_name(&self) -> bool {
        self.tokens.get(self.at).is_some_and(|(token, _)| *token == Token::Name)
    }

    fn name(&mut self) -> Parsed<Name<'a>> {
        if !self.is_at_name() {
            let error = self.expected("a name");
            return Err(if KEYWORDS.contains(&self.peek()) {
                error.help("this word is reserved; is a } missing before it?")
            } else {
                error
            });
        }
        Ok(self.take())
    }

    fn take(&mut self) -> Name<'a> {
        let name = Name { text: self.peek(), span: self.span() };
        self.at += 1;
        name
    }

    fn head(&mut self) -> Parsed<File<'a>> {
        let mut lists = Vec::new();
        while lists.is_empty() || self.peek() == "Sym" {
            self.expect("Sym")?;
            let name = if self.is_at_name() { self.take() } else { Name { text: "", span: self.previous() } };
            let symbols = self.braced(Self::name)?;
            if symbols.shape.len() > 1 {
                return Err(Diagnostic::error(symbols.span, "a symbol list is one row, with no ; inside"));
            }
            lists.push(SymbolList { name, symbols: symbols.items });
        }
        self.expect("Board")?;
        let board = self.braced(|parser| {
            let dots = std::iter::from_fn(|| parser.eat(".").then_some(())).count();
            Ok(Slot { dots, ..parser.slot()? })
        })?;
        let mut ends = None;
        if self.eat("Start") {
            let start = self.braced(Self::term)?;
            self.expect("End")
                .map_err(|error| error.or_help("Start and End come together; ? matches anything"))?;
            ends = Some([start, self.braced(Self::term)?]);
        }
        Ok(File { lists, board, ends, declarations: Vec::new() })
    }

    fn declaration(&mut self) -> Parsed<Declaration<'a>> {
        let keyword = self.peek();
        if !starts_declaration(keyword) {
            let error = self.expected("a declaration such as DesObj, Req or Trans");
            self.at += 1;
            return Err(match KEYWORDS.contains(&keyword) {
                true => error.help("a file starts with Sym, then Board, then both Start and End or neither"),
                false => error.suggest(keyword, KEYWORDS),
            });
        }
        self.at += 1;
        let firing = match keyword {
            "Obj" => return Ok(Declaration::Obj(self.name()?, self.braced(Self::slot)?)),
            "DesObj" => return Ok(Declaration::DesObj(self.target(Self::name)?, self.braced(Self::name)?)),
            "AllDif" => return Ok(Declaration::AllDif(self.bounds()?, self.braced(Self::name)?)),
            "TransSim" => Firing::Simultaneous,
            "TransLock" => Firing::Lock,
            _ => Firing::Alone,
        };
        let bounds = self.bounds()?;
        let target =
            self.target(|parser| if parser.peek() == "Board" { Ok(parser.take()) } else { parser.name() })?;
        let body = match keyword {
            "Req" => Body::Req(self.braced(Self::term)?),
            "Opt" => Body::Opt(self.braced(Self::term)?),
            _ => {
                self.expect("{")?;
                Body::Transition(firing, [self.grid(Self::term, "=>")?, self.grid(Self::term, "}")?])
            }
        };
        Ok(Declaration::Rule(bounds, target, body))
    }

    fn target(&mut self, object: fn(&mut Self) -> Parsed<Name<'a>>) -> Parsed<Target<'a>> {
        let first = object(self)?;
        if first.text != "Board" && self.eat(":") {
            return Ok(Target { label: Some(first), object: object(self)? });
        }
        Ok(Target { label: None, object: first })
    }

    fn bounds(&mut self) -> Parsed<Option<Bounds>> {
        let open = self.span();
        if !self.eat("(") {
            return Ok(None);
        }
        let first = self.integer()?;
        let last = if self.eat(":") { self.integer()? } else { first };
        self.expect(")")?;
        Ok(Some(Bounds { first, last, span: open.to(self.previous()) }))
    }

    fn integer(&mut self) -> Parsed<i64> {
        let bound =
            self.peek().parse::<i32>().map_err(|_| self.expected("a whole number below 2,147,483,648"))?;
        self.at += 1;
        Ok(bound.into())
    }

    fn braced<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Grid<T>> {
        self.expect("{")?;
        self.grid(item, "}")
    }

    /// Rows of items, up to and including the closing token.
    fn grid<T>(&mut self, item: fn(&mut Self) -> Parsed<T>, close: &str) -> Parsed<Grid<T>> {
        let (first, mut items, mut shape, mut row) = (self.span(), Vec::new(), Vec::new(), 0);
        loop {
            items.push(item(self)?);
            row += 1;
            let span = first.to(self.previous());
            let ends_row = self.eat(";");
            let ends_grid = self.eat(close);
            if ends_row || ends_grid {
                shape.push(std::mem::take(&mut row));
            }
            if ends_grid {
                return Ok(Grid { items, shape, span });
            }
            if ["", "}", "=>"].contains(&self.peek()) {
                return Err(self.expected(&quoted(close)));
            }
        }
    }

    fn slot(&mut self) -> Parsed<Slot<'a>> {
        Ok(Slot { dots: 0, name: self.name()?, list: if self.eat(":") { Some(self.name()?) } else { None } })
    }

    fn entry(&mut self) -> Parsed<Entry<'a>> {
        Ok(Entry { negated: self.eat("!"), name: self.name()? })
    }

    fn term(&mut self) -> Parsed<Term<'a>> {
        let mut term = Term { head: None, list: Vec::new() };
        if self.eat("?") {
            return Ok(term);
        }
        if self.peek() != "(" {
            let head = *term.head.insert(self.entry()?);
            if head.negated || !self.eat(":") {
                return Ok(term);
            }
        }
        self.expect("(")?;
        while term.list.is_empty() || self.eat(",") {
            term.list.push(self.entry()?);
        }
        self.expect(")").map(|()| term)
    }
}
