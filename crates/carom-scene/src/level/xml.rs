//! XML as a tree of elements that know their lines.

use quick_xml::XmlVersion;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::error::{Error, Result};
use crate::limits;

/// More than any element needs. The parser compares each with those before it.
const MOST_ATTRIBUTES: usize = 64;

#[derive(Default)]
pub(super) struct Element {
    pub tag: Box<str>,
    attributes: Box<[(Box<str>, Box<str>)]>,
    pub children: Vec<Element>,
    /// Empty if it has children.
    pub text: String,
    pub line: usize,
}

impl Element {
    /// The root of a document. Entities that the document declares are not expanded.
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = quick_xml::Reader::from_str(text);
        let mut tree = Tree { open: vec![Self::default()], parts: 0 };
        let (mut line, mut counted) = (1, 0);
        loop {
            let start = (reader.buffer_position() as usize).min(text.len());
            line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
            counted = start;
            match reader.read_event().map_err(malformed) {
                Ok(Event::Eof) => return tree.finish(),
                event => event.and_then(|event| tree.take(event, line)),
            }
            .map_err(|error| error.on_line(line))?;
        }
    }

    pub fn attribute(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| **name == *key).map(|(_, value)| &**value)
    }

    pub fn all<'a>(&'a self, tag: &str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| *child.tag == *tag)
    }
}

/// The parser's own message says only which kind of fault it is.
fn malformed(error: impl std::error::Error) -> Error {
    match error.source() {
        Some(cause) => Error::new(cause).at(&error),
        None => Error::new(error),
    }
}

struct Tree {
    /// The document, and then each element that has yet to end.
    open: Vec<Element>,
    /// Elements and attributes so far.
    parts: usize,
}

impl Tree {
    fn take(&mut self, event: Event<'_>, line: usize) -> Result<()> {
        match event {
            Event::Start(start) => self.start(&start, line)?,
            Event::Empty(start) => self.start(&start, line).map(|()| self.end())?,
            Event::End(_) => self.end(),
            Event::Text(text) => self.write(&text),
            Event::CData(text) => self.write(&text),
            Event::GeneralRef(name) => {
                self.write(&unescape(&format!("&{};", &*name)).map_err(malformed)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, start: &BytesStart<'_>, line: usize) -> Result<()> {
        let attributes = start.attributes().take(MOST_ATTRIBUTES + 1).map(|attribute| {
            let attribute = attribute.map_err(malformed)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(malformed)?;
            Ok((attribute.key.into_inner().into(), value.into()))
        });
        let attributes: Box<[_]> = attributes.collect::<Result<_>>()?;
        self.parts += 1 + attributes.len();
        limits::check(attributes.len(), MOST_ATTRIBUTES, "attributes on one element")?;
        limits::check(self.parts, limits::XML_PARTS, "elements and attributes")?;
        limits::check(self.open.len(), limits::DEPTH, "elements inside one another")?;
        let tag = start.local_name().into_inner().into();
        self.open.push(Element { tag, attributes, line, ..Element::default() });
        Ok(())
    }

    /// The parser has matched the end with its start.
    fn end(&mut self) {
        if let [.., parent, child] = &mut self.open[..] {
            parent.text.clear();
            parent.children.push(std::mem::take(child));
            self.open.pop();
        }
    }

    fn write(&mut self, text: &str) {
        if let Some(element) = self.open.last_mut().filter(|it| it.children.is_empty()) {
            element.text.push_str(text);
        }
    }

    fn finish(mut self) -> Result<Element> {
        if let [_, .., Element { tag, line, .. }] = &self.open[..] {
            let cause = format_args!("<{tag}> never ends; the file may have been cut short");
            return Err(Error::new(cause).on_line(*line));
        }
        let mut roots = self.open.remove(0).children.into_iter();
        match (roots.next(), roots.next()) {
            (Some(root), None) => Ok(root),
            (_, Some(second)) => Err(Error::new("a second root element").on_line(second.line)),
            _ => Err(Error::new("has no XML element")),
        }
    }
}
