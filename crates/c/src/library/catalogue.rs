//! Every function of the library, with its help.

use rustc_apfloat::Float as _;

use super::Argument::{Float, Int, Long, Pointer};
use super::call::{CallResult, LibraryCall, NULL};
use super::files::{STDIN, STDOUT};
use super::math::{self, binary, unary};
use super::{
    calendar, ctype, errno, extended_math, numbers, printf, process, rounding, scanf, stdio,
    stdlib, string, variadic,
};

pub(super) type Body = fn(&mut LibraryCall) -> CallResult;

/// A function as the editor's completion and help show it.
#[derive(Clone, Copy, Debug)]
pub struct LibraryFunction {
    pub name: &'static str,
    /// Such as `stdio.h`.
    pub header: &'static str,
    pub parameters: &'static str,
    pub summary: &'static str,
    /// `None` for a function of the prelude.
    body: Option<Body>,
}

/// A function that [`super::Library::call`] can run.
#[derive(Clone, Copy, Debug)]
pub struct Function {
    pub name: &'static str,
    /// Whether it is the `float` twin of the function of that name, as `sqrtf` is.
    pub(super) single: bool,
    /// Whether its last argument holds all the values for its `...`, as in a call through a pointer.
    pub(crate) is_packed: bool,
    pub(super) body: Body,
}

impl Function {
    /// Stands for one that the program has yet to define. It has no name, and a call of it is a fault.
    pub(crate) const UNWRITTEN: Function = Function {
        name: "",
        single: false,
        is_packed: false,
        body: |_| Ok(NULL),
    };
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.single) == (other.name, other.single)
    }
}

/// What `errno`, `assert` and the macros of `stdarg.h` call. Nobody writes these names, so they have no help.
const BEHIND_MACROS: [(&str, Body); 4] = [
    // The compiler gives this its value, unless it is called through a pointer.
    ("__va_start", |_| Ok(NULL)),
    ("__va_arg", variadic::next),
    ("__errno_location", errno::location),
    ("__assert_fail", process::failed_assertion),
];

/// The function of this name. `None` also for those that are [`is_in_prelude`].
pub fn find(name: &str) -> Option<Function> {
    let mut without_help = BEHIND_MACROS.iter().chain(extended_math::FUNCTIONS);
    if let Some(&(name, body)) = without_help.find(|(known, _)| *known == name) {
        return Some(Function {
            name,
            single: false,
            is_packed: false,
            body,
        });
    }
    let named = |name| LIBRARY.iter().find(move |entry| entry.name == name);
    let twin = || named(name.strip_suffix('f')?).filter(|entry| entry.header == "math.h");
    let entry = named(name).or_else(twin)?;
    Some(Function {
        name: entry.name,
        single: entry.name != name,
        is_packed: false,
        body: entry.body?,
    })
}

/// Whether a call of `name` needs [`super::PRELUDE`].
pub fn is_in_prelude(name: &str) -> bool {
    LIBRARY
        .iter()
        .any(|entry| entry.name == name && entry.body.is_none())
}

macro_rules! catalogue {
    (@body) => { None };
    (@body $body:expr) => { Some($body) };
    ($($header:literal { $($name:ident($parameters:literal) $summary:literal $(=> $body:expr)?;)* })*) => {
        &[$($(LibraryFunction {
            name: stringify!($name),
            header: $header,
            parameters: $parameters,
            summary: $summary,
            body: catalogue!(@body $($body)?),
        },)*)*]
    };
}

/// Every function that a program can call, but for the `float` and `long double` twins of those in `math.h`.
pub const LIBRARY: &[LibraryFunction] = catalogue! {
    "stdio.h" {
        printf("format, ...") "Prints text, with each % conversion replaced by a value." => |c| printf::to_stream(c, STDOUT, 0);
        fprintf("file, format, ...") "Prints to a file, as printf does." => |c| printf::to_stream(c, c.pointer(0), 1);
        sprintf("buffer, format, ...") "Prints into a string." => |c| printf::to_string(c, u64::MAX, 1);
        snprintf("buffer, size, format, ...") "Prints into a string of at most size bytes." => |c| printf::to_string(c, c.size(1), 2);
        scanf("format, ...") "Reads input into the addresses given. Returns how many it filled, or EOF." => |c| scanf::from_stream(c, STDIN, 0);
        fscanf("file, format, ...") "Reads from a file into the addresses given. Returns how many it filled, or EOF." => |c| scanf::from_stream(c, c.pointer(0), 1);
        sscanf("text, format, ...") "Reads from a string, as scanf does." => scanf::sscanf;
        vprintf("format, list") "As printf, with the values of a va_list." => |c| variadic::with_list(c, 1, |c| printf::to_stream(c, STDOUT, 0));
        vfprintf("file, format, list") "As fprintf, with the values of a va_list." => |c| variadic::with_list(c, 2, |c| printf::to_stream(c, c.pointer(0), 1));
        vsprintf("buffer, format, list") "As sprintf, with the values of a va_list." => |c| variadic::with_list(c, 2, |c| printf::to_string(c, u64::MAX, 1));
        vsnprintf("buffer, size, format, list") "As snprintf, with the values of a va_list." => |c| variadic::with_list(c, 3, |c| printf::to_string(c, c.size(1), 2));
        vscanf("format, list") "As scanf, with the addresses of a va_list." => |c| variadic::with_list(c, 1, |c| scanf::from_stream(c, STDIN, 0));
        vfscanf("file, format, list") "As fscanf, with the addresses of a va_list." => |c| variadic::with_list(c, 2, |c| scanf::from_stream(c, c.pointer(0), 1));
        vsscanf("text, format, list") "As sscanf, with the addresses of a va_list." => |c| variadic::with_list(c, 2, scanf::sscanf);
        getchar("") "Reads one character, or returns EOF." => |c| stdio::get_character(c, STDIN);
        fgetc("file") "Reads one character from a file, or returns EOF." => |c| stdio::get_character(c, c.pointer(0));
        getc("file") "The same as fgetc." => |c| stdio::get_character(c, c.pointer(0));
        ungetc("character, file") "Puts a character back, to be read again." => stdio::ungetc;
        fgets("buffer, size, file") "Reads a line with its newline. Returns NULL at the end of the file." => stdio::fgets;
        gets("buffer") "Reads a line, however long. fgets is safer." => stdio::gets;
        getline("&line, &size, file") "Reads a line into memory from malloc. Returns its length, or -1." => |c| stdio::getdelim(c, b'\n', 2);
        getdelim("&line, &size, end, file") "As getline, up to the character end." => |c| stdio::getdelim(c, c.int(2) as u8, 3);
        fread("buffer, size, count, file") "Reads count items of size bytes. Returns how many it read." => stdio::fread;
        putchar("character") "Prints one character." => |c| stdio::put_character(c, STDOUT);
        fputc("character, file") "Writes one character to a file." => |c| stdio::put_character(c, c.pointer(1));
        putc("character, file") "The same as fputc." => |c| stdio::put_character(c, c.pointer(1));
        puts("text") "Prints a string and a newline." => stdio::puts;
        fputs("text, file") "Writes a string to a file." => stdio::fputs;
        fwrite("buffer, size, count, file") "Writes count items of size bytes." => stdio::fwrite;
        perror("text") "Prints text, then why the last call failed." => errno::perror;
        fopen("name, mode") "Opens a file to read (\"r\"), write (\"w\") or add to (\"a\"). Returns NULL if it cannot." => stdio::fopen;
        freopen("name, mode, file") "Opens a file in place of another, such as stdin." => stdio::freopen;
        tmpfile("") "Opens a new file with no name." => stdio::tmpfile;
        fclose("file") "Closes a file." => stdio::fclose;
        fflush("file") "Sends out what is waiting to be written." => stdio::fflush;
        setbuf("file, buffer") "Chooses a file's buffer. With NULL, nothing waits to be written." => stdio::setbuf;
        setvbuf("file, buffer, mode, size") "Chooses how a file is buffered." => |c| stdio::setvbuf(c, c.int(2), c.limit(3));
        feof("file") "Tells whether a read has already met the end of the file." => stdio::feof;
        ferror("file") "Tells whether a read or a write has failed." => stdio::ferror;
        clearerr("file") "Makes feof and ferror false again." => stdio::clearerr;
        fseek("file, offset, origin") "Moves to offset bytes from SEEK_SET, SEEK_CUR or SEEK_END." => stdio::fseek;
        ftell("file") "The position in a file, in bytes." => stdio::ftell;
        fgetpos("file, &position") "Notes the position in a file." => stdio::fgetpos;
        fsetpos("file, &position") "Goes back to a position that fgetpos noted." => stdio::fsetpos;
        rewind("file") "Goes back to the start of a file." => stdio::rewind;
        remove("name") "Deletes a file." => stdio::remove;
        rename("old, new") "Gives a file another name." => stdio::rename;
    }
    "stdlib.h" {
        malloc("size") "Gives size bytes of new memory that is not yet set, or NULL." => stdlib::malloc;
        calloc("count, size") "Gives new memory for count items, all zero, or NULL." => stdlib::calloc;
        realloc("pointer, size") "Moves memory from malloc to a block of another size." => stdlib::realloc;
        free("pointer") "Gives back memory from malloc." => stdlib::free;
        abs("n") "An int without its sign." => |c| Ok(Int(c.int(0).wrapping_abs()));
        labs("n") "A long without its sign." => |c| Ok(Long(c.long(0).wrapping_abs()));
        llabs("n") "A long long without its sign." => |c| Ok(Long(c.long(0).wrapping_abs()));
        div("dividend, divisor") "The quotient and remainder of two ints, as quot and rem.";
        ldiv("dividend, divisor") "As div, for longs.";
        lldiv("dividend, divisor") "As div, for long longs.";
        atoi("text") "The int that a string starts with, or 0." => numbers::atoi;
        atol("text") "The long that a string starts with, or 0." => numbers::atol;
        atoll("text") "The long long that a string starts with, or 0." => numbers::atol;
        atof("text") "The double that a string starts with, or 0." => |c| numbers::strtod(c, 0, false);
        strtol("text, &end, base") "Reads a long from a string, and tells where it ended." => |c| numbers::strtol(c, true);
        strtoll("text, &end, base") "As strtol, for a long long." => |c| numbers::strtol(c, true);
        strtoul("text, &end, base") "As strtol, for an unsigned long." => |c| numbers::strtol(c, false);
        strtoull("text, &end, base") "As strtol, for an unsigned long long." => |c| numbers::strtol(c, false);
        strtod("text, &end") "Reads a double from a string, and tells where it ended." => |c| numbers::strtod(c, c.pointer(1), false);
        strtof("text, &end") "As strtod, for a float." => |c| numbers::strtod(c, c.pointer(1), true);
        strtold("text, &end") "As strtod, for a long double." => numbers::strtold;
        rand("") "The next random number, from 0 to RAND_MAX." => stdlib::rand;
        srand("seed") "Starts the random numbers again from a seed." => stdlib::srand;
        random("") "The same as rand." => stdlib::rand;
        srandom("seed") "The same as srand." => stdlib::srand;
        qsort("items, count, size, compare") "Sorts an array, in the order that compare gives.";
        bsearch("&key, items, count, size, compare") "Finds an item in a sorted array, or returns NULL.";
        exit("status") "Ends the program. A status of 0 means success." => process::exit;
        _Exit("status") "Ends the program without calling what atexit was given." => process::exit;
        atexit("function") "Has a function called when the program ends.";
        abort("") "Stops the program with a fault." => process::abort;
        getenv("name") "An environment variable. There are none here, so it returns NULL." => |_| Ok(NULL);
        system("command") "Does nothing here." => process::system;
    }
    "string.h" {
        strlen("text") "How many characters come before the '\\0'." => |c| string::length(c, usize::MAX);
        strnlen("text, limit") "As strlen, but at most limit." => |c| string::length(c, c.limit(1));
        strcpy("to, from") "Copies a string." => |c| string::stpcpy(c).map(|_| Pointer(c.pointer(0)));
        stpcpy("to, from") "Copies a string, and points to the copy's end." => string::stpcpy;
        strncpy("to, from, count") "Copies count characters. A longer string is left with no '\\0'." => string::strncpy;
        strcat("to, from") "Adds a string to the end of another." => |c| string::append(c, usize::MAX);
        strncat("to, from, count") "Adds at most count characters to the end of a string." => |c| string::append(c, c.limit(2));
        strdup("text") "A copy of a string, in memory from malloc." => |c| string::duplicate(c, usize::MAX);
        strndup("text, count") "As strdup, for at most count characters." => |c| string::duplicate(c, c.limit(1));
        strcmp("a, b") "0 if two strings are equal, negative if a comes first, and positive if b does." => |c| string::compare(c, usize::MAX, false);
        strncmp("a, b, count") "As strcmp, for at most count characters." => |c| string::compare(c, c.limit(2), false);
        strcoll("a, b") "The same as strcmp here." => |c| string::compare(c, usize::MAX, false);
        strchr("text, character") "Points to a character's first place in a string, or is NULL." => string::strchr;
        strrchr("text, character") "Points to a character's last place in a string, or is NULL." => string::strrchr;
        strstr("text, part") "Points to where part first appears in text, or is NULL." => string::strstr;
        strpbrk("text, characters") "Points to the first of any of the characters, or is NULL." => string::strpbrk;
        strspn("text, characters") "How many characters at the start of text are among those given." => |c| string::span(c, true);
        strcspn("text, characters") "How many characters at the start of text are not among those given." => |c| string::span(c, false);
        strtok("text, separators") "Cuts the next word out of a string. Give NULL to go on with the same string." => string::strtok;
        strtok_r("text, separators, &rest") "As strtok, but keeps its place in rest." => string::strtok_r;
        strsep("&rest, separators") "Cuts the next field, which may be empty, out of a string." => string::strsep;
        strerror("number") "The words for a value of errno." => errno::strerror;
        memcpy("to, from, size") "Copies size bytes." => string::memcpy;
        memmove("to, from, size") "Copies size bytes, even if the two places overlap." => string::memmove;
        memset("to, byte, size") "Sets each of size bytes to one value." => |c| string::fill(c, c.int(1) as u8, c.size(2));
        memcmp("a, b, size") "Compares size bytes. 0 means that they are equal." => string::memcmp;
        memchr("memory, byte, size") "Points to the first such byte, or is NULL." => string::memchr;
    }
    "strings.h" {
        strcasecmp("a, b") "As strcmp, with capitals and small letters the same." => |c| string::compare(c, usize::MAX, true);
        strncasecmp("a, b, count") "As strcasecmp, for at most count characters." => |c| string::compare(c, c.limit(2), true);
        bzero("to, size") "Sets size bytes to zero." => |c| string::fill(c, 0, c.size(1));
    }
    "ctype.h" {
        isalpha("character") "Tells whether it is a letter." => ctype::by_name;
        isdigit("character") "Tells whether it is a digit." => ctype::by_name;
        isalnum("character") "Tells whether it is a letter or a digit." => ctype::by_name;
        isxdigit("character") "Tells whether it is a hexadecimal digit." => ctype::by_name;
        isupper("character") "Tells whether it is a capital letter." => ctype::by_name;
        islower("character") "Tells whether it is a small letter." => ctype::by_name;
        isspace("character") "Tells whether it is a space, a tab, a newline or the like." => ctype::by_name;
        isblank("character") "Tells whether it is a space or a tab." => ctype::by_name;
        ispunct("character") "Tells whether it is a punctuation mark or a symbol." => ctype::by_name;
        isgraph("character") "Tells whether it leaves a mark when printed." => ctype::by_name;
        isprint("character") "Tells whether it is a space or leaves a mark when printed." => ctype::by_name;
        iscntrl("character") "Tells whether it is a control character." => ctype::by_name;
        isascii("character") "Tells whether it is from 0 to 127." => ctype::by_name;
        toascii("character") "Its lowest seven bits." => ctype::by_name;
        toupper("character") "The capital of a small letter, or else the same character." => ctype::by_name;
        tolower("character") "The small letter of a capital, or else the same character." => ctype::by_name;
    }
    "math.h" {
        sqrt("x") "The square root." => |c| unary(c, libm::sqrt);
        cbrt("x") "The cube root." => |c| unary(c, rounding::cbrt);
        pow("x, y") "x to the power y." => |c| binary(c, pxfm::f_pow);
        hypot("x, y") "The long side of a right triangle whose other sides are x and y." => |c| binary(c, pxfm::f_hypot);
        fabs("x") "A double without its sign." => |c| Ok(Float(c.float(0).abs()));
        copysign("x, y") "x with the sign of y." => |c| Ok(Float(c.float(0).copysign(c.float(1))));
        floor("x") "Rounds down." => |c| unary(c, libm::floor);
        ceil("x") "Rounds up." => |c| unary(c, libm::ceil);
        round("x") "Rounds to the nearest whole number, and halves away from zero." => |c| unary(c, libm::round);
        lround("x") "As round, but gives a long." => |c| math::to_long(c, libm::round);
        llround("x") "As round, but gives a long long." => |c| math::to_long(c, libm::round);
        rint("x") "Rounds to the nearest whole number, and halves to the even one." => |c| unary(c, libm::rint);
        lrint("x") "As rint, but gives a long." => |c| math::to_long(c, libm::rint);
        llrint("x") "As rint, but gives a long long." => |c| math::to_long(c, libm::rint);
        nearbyint("x") "The same as rint." => |c| unary(c, libm::rint);
        trunc("x") "Rounds toward zero." => |c| unary(c, libm::trunc);
        fmod("x, y") "What is left when x is divided by y." => |c| binary(c, libm::fmod);
        remainder("x, y") "x minus the nearest multiple of y." => |c| binary(c, libm::remainder);
        fmin("x, y") "The smaller of the two." => |c| binary(c, libm::fmin);
        fmax("x, y") "The larger of the two." => |c| binary(c, libm::fmax);
        fdim("x, y") "x minus y, or 0 if that is negative." => |c| binary(c, libm::fdim);
        exp("x") "e to the power x." => |c| unary(c, pxfm::f_exp);
        exp2("x") "2 to the power x." => |c| unary(c, pxfm::f_exp2);
        expm1("x") "e to the power x, minus 1." => |c| unary(c, libm::expm1);
        log("x") "The natural logarithm." => |c| unary(c, pxfm::f_log);
        log2("x") "The logarithm to base 2." => |c| unary(c, pxfm::f_log2);
        log10("x") "The logarithm to base 10." => |c| unary(c, rounding::log10);
        log1p("x") "The natural logarithm of 1 + x." => |c| unary(c, libm::log1p);
        sin("x") "The sine of an angle in radians." => |c| unary(c, pxfm::f_sin);
        cos("x") "The cosine of an angle in radians." => |c| unary(c, pxfm::f_cos);
        tan("x") "The tangent of an angle in radians." => |c| unary(c, pxfm::f_tan);
        asin("x") "The angle in radians whose sine is x." => |c| unary(c, pxfm::f_asin);
        acos("x") "The angle in radians whose cosine is x." => |c| unary(c, pxfm::f_acos);
        atan("x") "The angle in radians whose tangent is x." => |c| unary(c, pxfm::f_atan);
        atan2("y, x") "The angle in radians of the point (x, y)." => |c| binary(c, pxfm::f_atan2);
        sinh("x") "The hyperbolic sine." => |c| unary(c, rounding::sinh);
        cosh("x") "The hyperbolic cosine." => |c| unary(c, rounding::cosh);
        tanh("x") "The hyperbolic tangent." => |c| unary(c, rounding::tanh);
        asinh("x") "The inverse of sinh." => |c| unary(c, rounding::asinh);
        acosh("x") "The inverse of cosh." => |c| unary(c, rounding::acosh);
        atanh("x") "The inverse of tanh." => |c| unary(c, libm::atanh);
        erf("x") "The error function." => |c| unary(c, libm::erf);
        erfc("x") "1 minus the error function." => |c| unary(c, libm::erfc);
        lgamma("x") "The natural logarithm of the gamma function." => |c| unary(c, libm::lgamma);
        tgamma("x") "The gamma function, which is the factorial of x - 1." => |c| unary(c, libm::tgamma);
        ldexp("x, power") "x times 2 to the power." => math::ldexp;
        frexp("x, &power") "Splits x into a fraction and a power of 2." => math::frexp;
        modf("x, &whole") "Splits x into its fraction and its whole part." => math::modf;
        isnan("x") "Tells whether x is not a number, as 0.0 / 0.0 is not." => |c| math::test(c, f64::is_nan);
        isinf("x") "Tells whether x is infinite." => math::isinf;
        signbit("x") "Tells whether x has a minus sign." => |c| math::test(c, f64::is_sign_negative);
        isfinite("x") "Tells whether x is a number, and not infinite." => |c| Ok(Int(c.extended(0).is_finite().into()));
    }
    "time.h" {
        time("NULL") "The time in seconds. Here it depends only on the run, so that a run can be repeated." => process::time;
        clock("") "How long the program has run, in ticks. CLOCKS_PER_SEC of them make a second." => process::clock;
        difftime("end, start") "The seconds between two times." => |c| Ok(Float(c.long(0) as f64 - c.long(1) as f64));
        timespec_get("&now, TIME_UTC") "The time in seconds and nanoseconds." => process::timespec_get;
        clock_gettime("clock, &now") "As timespec_get, from a clock such as CLOCK_MONOTONIC." => process::clock_gettime;
        nanosleep("&length, NULL") "Moves the program's clock on. Here it does not wait." => process::nanosleep;
        localtime("&time") "Splits a time into its date and hour. Here the time zone is UTC." => |c| calendar::split(c, None, "UTC");
        localtime_r("&time, &date") "As localtime, into a struct of your own." => |c| calendar::split(c, Some(c.pointer(1)), "UTC");
        gmtime("&time") "Splits a time into its date and hour in UTC." => |c| calendar::split(c, None, "GMT");
        gmtime_r("&time, &date") "As gmtime, into a struct of your own." => |c| calendar::split(c, Some(c.pointer(1)), "GMT");
        mktime("&date") "The time of a date. It also brings each member into range, and sets the weekday." => calendar::mktime;
        asctime("&date") "A date as a line of text." => calendar::asctime;
        ctime("&time") "A time as a line of text." => calendar::ctime;
        strftime("buffer, size, format, &date") "Writes a date into a string, in a format such as \"%Y-%m-%d\"." => calendar::strftime;
    }
    "sys/time.h" {
        gettimeofday("&now, NULL") "The time in seconds and microseconds." => process::gettimeofday;
    }
    "locale.h" {
        setlocale("category, name") "Chooses a language's ways of writing. Here there is only \"C\", and another name gives NULL." => process::setlocale;
    }
    "unistd.h" {
        sleep("seconds") "Moves the program's clock on. Here it does not wait." => |c| process::sleep(c, process::TICKS_IN_A_SECOND);
        usleep("microseconds") "As sleep, in millionths of a second." => |c| process::sleep(c, 1);
    }
};
