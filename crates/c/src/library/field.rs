//! Laying out what `printf` has converted: signs, zeros and padding.

/// Text that is counted in full but kept only up to a limit, so that no width is costly.
pub(super) struct Text {
    /// The start and size of each string that went into it.
    pub sources: Vec<(u64, usize)>,
    pub kept: Vec<u8>,
    pub limit: usize,
    pub length: u64,
}

impl Text {
    pub fn pad(&mut self, directive: &Directive, field: &Field) {
        let parts = [
            field.prefix.len(),
            field.leading_zeros,
            field.body.len(),
            field.trailing_zeros,
            field.suffix.len(),
        ];
        let padding = (directive.width as u64)
            .saturating_sub(parts.iter().map(|&length| length as u64).sum());
        let (before, zeros, after) = match () {
            () if directive.has(b'-') => (0, 0, padding),
            () if directive.has(b'0') && field.may_pad_with_zeros => (0, padding, 0),
            () => (padding, 0, 0),
        };
        self.repeat(b' ', before);
        self.push(field.prefix.as_bytes());
        self.repeat(b'0', zeros + field.leading_zeros as u64);
        self.push(field.body);
        self.repeat(b'0', field.trailing_zeros as u64);
        self.push(field.suffix.as_bytes());
        self.repeat(b' ', after);
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.kept
            .extend_from_slice(&bytes[..bytes.len().min(self.limit - self.kept.len())]);
        self.length += bytes.len() as u64;
    }

    fn repeat(&mut self, byte: u8, count: u64) {
        let kept = count.min((self.limit - self.kept.len()) as u64);
        self.kept.resize(self.kept.len() + kept as usize, byte);
        self.length += count;
    }
}

/// One conversion, such as `%-5.2f`.
#[derive(Default)]
pub(super) struct Directive<'a> {
    pub written: &'a [u8],
    pub chosen: Option<usize>,
    pub flags: Vec<u8>,
    pub width: usize,
    pub precision: Option<usize>,
    pub size: usize,
    pub letter: u8,
}

impl Directive<'_> {
    pub fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    pub fn sign(&self, negative: bool) -> &'static str {
        match () {
            () if negative => "-",
            () if self.has(b'+') => "+",
            () if self.has(b' ') => " ",
            () => "",
        }
    }
}

/// A converted value, in the order in which its parts are printed.
#[derive(Default)]
pub(super) struct Field<'a> {
    pub prefix: &'a str,
    pub leading_zeros: usize,
    pub body: &'a [u8],
    pub trailing_zeros: usize,
    pub suffix: &'a str,
    pub may_pad_with_zeros: bool,
}
