"""The names that C, C++, their libraries and their compilers have taken, by where they clash."""

import os


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_KEYWORDS = _words("""
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t
    char8_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
    constinit continue decltype default delete do double dynamic_cast else enum explicit export
    extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
    nullptr operator or or_eq private protected public register reinterpret_cast requires restrict
    return short signed sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned using
    virtual void volatile wchar_t while xor xor_eq
""")

_SIZED = [f"int{kind}{bits}" for kind in ("", "_least", "_fast") for bits in (8, 16, 32, 64)]
_INTEGERS = [sign + name for sign in ("", "u") for name in (*_SIZED, "intptr", "intmax")]
_LIMITED = [*_INTEGERS, "ptrdiff", "sig_atomic", "size", "wchar", "wint"]

# Keywords, types and macros: of <stddef.h>, <stdint.h> and <string.h>, and those that GCC defines.
EVERYWHERE = (
    _KEYWORDS
    | {f"{name}_t" for name in _INTEGERS}
    | {f"{name.upper()}_{end}" for name in _LIMITED for end in ("MIN", "MAX", "WIDTH", "C")}
    | _words("NULL i386 linux offsetof size_t strdupa strndupa unix")
)

# What those headers declare, with the additions of POSIX and GNU that C++ compilers turn on.
AT_FILE_SCOPE = EVERYWHERE | _words("""
    basename bcmp bcopy bzero explicit_bzero ffs ffsl ffsll index locale_t main max_align_t memccpy
    memchr memcmp memcpy memfrob memmem memmove mempcpy memrchr memset memset_explicit nullptr_t
    ptrdiff_t rawmemchr rindex sigabbrev_np sigdescr_np std stpcpy stpncpy strcasecmp strcasecmp_l
    strcasestr strcat strchr strchrnul strcmp strcoll strcoll_l strcpy strcspn strdup strerror
    strerror_l strerror_r strerrordesc_np strerrorname_np strfry strlcat strlcpy strlen strncasecmp
    strncasecmp_l strncat strncmp strncpy strndup strnlen strpbrk strrchr strsep strsignal strspn
    strstr strtok strtok_r strverscmp strxfrm strxfrm_l unreachable
""")

_MATHS = _words("""
    acos acosh asin asinh atan atan2 atanh cabs cacos cacosh carg casin casinh catan catanh cbrt
    ccos ccosh ceil cexp cimag clog conj copysign cos cosh cpow cproj creal csin csinh csqrt ctan
    ctanh erf erfc exp exp10 exp2 expm1 fabs fdim finite floor fma fmax fmin fmod frexp gamma hypot
    ilogb isinf isnan j0 j1 jn ldexp lgamma llrint llround log log10 log1p log2 logb lrint lround
    modf nan nearbyint nextafter nexttoward pow pow10 remainder remquo rint round roundeven scalb
    scalbln scalbn signbit significand sin sincos sinh sqrt tan tanh tgamma trunc y0 y1 yn
""")

# A lookup or table of one of these names would upset the compiler, or replace the library's.
WHEN_LINKED = (
    AT_FILE_SCOPE
    | {name + kind for name in _MATHS for kind in ("", "f", "l")}
    | _words("""
        _exit abort abs aligned_alloc alloca atexit atof atoi atol atoll bsearch calloc clock close
        div errno exit fclose fflush fgetc fgets fopen fork fprintf fputc fputs fread free fscanf
        fseek ftell fwrite getc getchar getenv gettext imaxabs isalnum isalpha isascii isblank
        iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit labs ldiv llabs
        lldiv longjmp malloc open perror printf putc putchar puts qsort raise rand read realloc
        remove rename rewind scanf setjmp signal snprintf sprintf srand sscanf stderr stdin stdout
        strftime strtod strtol strtoul system time toascii tolower toupper vfprintf vprintf
        vsnprintf vsprintf write
    """)
)

# The members of the structs that hold lists, maps and optional values, which a macro would replace.
AS_A_MACRO = AT_FILE_SCOPE | _words("count defined items key present value")

# What the other standard headers take. Such a name stays as it is, and gets a warning.
with open(os.path.join(os.path.dirname(__file__), "library.txt"), encoding="ascii") as _file:
    LIBRARY_MACROS, LIBRARY_DECLARATIONS, LIBRARY_TAGS_AND_CALLS = (
        _words(paragraph.partition("\n")[2]) for paragraph in _file.read().strip().split("\n\n")
    )
