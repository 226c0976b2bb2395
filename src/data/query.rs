//! What to read from a file.

/// The part of a file that is read.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// A column by name, else by 1-based number; `None` for the only column.
    Column(Option<String>),
    /// The Unicode scalar values.
    Text,
    /// The words, in lower case.
    Words,
    /// The bytes as stored.
    Bytes,
}

/// Options that settle how a text file is written. What is `None` is worked out from the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialect {
    /// The character between fields; a space stands for any run of spaces and tabs.
    pub separator: Option<char>,
    /// Whether the table's first row names its columns.
    pub header: Option<bool>,
    /// A WHATWG encoding label such as `windows-1252`. A byte-order mark overrides it.
    pub encoding: Option<String>,
    /// The decimal mark, `.` or `,`.
    pub decimal: Option<char>,
}

/// How a filter compares a cell with its literal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    /// `==`
    Eq,
    /// `!=`
    Ne,
    /// `<`
    Lt,
    /// `<=`
    Le,
    /// `>`
    Gt,
    /// `>=`
    Ge,
}

/// The right-hand side of a filter's test.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// A number.
    Number(f64),
    /// A label or an ISO date.
    Text(String),
}

/// A condition on rows. A missing cell passes no test, not even `!=`.
#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    /// One column against one literal.
    Test {
        /// The column's name or 1-based number.
        column: String,
        /// The operator.
        comparison: Comparison,
        /// What the cell is compared with.
        value: Literal,
    },
    /// Both conditions hold.
    And(Box<Filter>, Box<Filter>),
    /// Either condition holds.
    Or(Box<Filter>, Box<Filter>),
}

impl Filter {
    /// The columns that are tested, as the user wrote them.
    pub(crate) fn columns(&self) -> Vec<&str> {
        match self {
            Filter::Test { column, .. } => vec![column],
            Filter::And(left, right) | Filter::Or(left, right) => [left.columns(), right.columns()].concat(),
        }
    }
}

/// Whether values are outcomes with masses or draws from a density.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Outcomes with masses.
    Discrete,
    /// Draws from a density.
    Continuous,
}

/// One variable of one file.
#[derive(Clone, Debug, PartialEq)]
pub struct Query {
    /// The file; `-` is standard input.
    pub path: String,
    /// What to read from it.
    pub part: Part,
    /// The rows to keep.
    pub filter: Option<Filter>,
    /// The column that says how many times each row counts.
    pub weights: Option<String>,
    /// The `as:` option. `Discrete` lets numbers mixed with text be read as labels; `Continuous` refuses labels.
    pub kind: Option<Kind>,
    /// How the file is written.
    pub dialect: Dialect,
}

impl Query {
    /// A query with no options.
    pub fn new(path: &str, part: Part) -> Self {
        Query { path: path.to_owned(), part, filter: None, weights: None, kind: None, dialect: Dialect::default() }
    }
}
