"""Compiling and caching numba kernels, and the primitives that they share.

Kernels release the GIL and never allocate: callers pass the arrays in. That lets numba drop
reference counting, which otherwise dominates small functions.
"""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import UserProvidedCacheLocator
from numba.extending import intrinsic, register_jitable
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Record: TypeAlias = Any  # an element of a structured array: numba reads its fields as attributes
RandomState: TypeAlias = NDArray[np.uint64]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "_nrt": False}
_IMPORT = re.compile(r"^from (agents[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)

# Inside a kernel these are plain casts, so they are typed loosely enough to mix with `int`.
int32: Any = np.int32
int64: Any = np.int64
uint64: Any = np.uint64
float32: Any = np.float32


def cache_folder(source: Path) -> Path:
    """The folder for a file's kernels.

    It is keyed on all that the file imports, as numba misses edits to a callee in another file.
    """
    files = [source]
    for file in files:
        files += [each for each in _read(file)[1] if each not in files]
    digests = [numba.__version__, *(_read(file)[0] for file in files)]
    key = hashlib.sha256("".join(digests).encode()).hexdigest()[:16]
    return user_cache_path("pokerweb") / "kernels" / f"{source.stem}-{key}"


@cache
def _read(file: Path) -> tuple[str, list[Path]]:
    """A file's digest, and the files of this package that it imports."""
    text, root = file.read_text("utf-8"), Path(__file__).parent.parent
    modules = [
        f"{package}.{name}" if name else package
        for package, names in _IMPORT.findall(text)
        for name in ("", *re.findall(r"\b[a-z_]+\b", names))
    ]
    paths = (root / f"{module.replace('.', '/')}.py" for module in modules)
    return hashlib.sha256(text.encode()).hexdigest(), [path for path in paths if path.is_file()]


class _CacheLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """By contents and not by path, so that every copy of the same sources is compiled once."""

    def __init__(self, function: Callable[..., Any], file: str) -> None:
        super().__init__(function, file)
        self._cache_path = str(cache_folder(Path(file)))

    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_CacheLocator":
        locator = cls(function, file)
        locator.ensure_cache_path()
        return locator


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls."""
    compiled = numba.njit(nogil=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    config: Any = numba.config
    previous = config.CACHE_LOCATOR_CLASSES
    config.CACHE_LOCATOR_CLASSES = f"{__name__}._CacheLocator"
    try:
        compiled.enable_caching()
    except OSError:
        pass  # The folder is not writable, so every start compiles afresh.
    finally:
        config.CACHE_LOCATOR_CLASSES = previous
    return cast(_Function, compiled)


def subkernel(function: _Function) -> _Function:
    """Compile a function that only kernels call."""
    return cast(_Function, register_jitable(**_OPTIONS)(function))


def inlined(function: _Function) -> _Function:
    """A subkernel that is always inlined, so that a loop around it can be vectorised."""
    return cast(_Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def _popcount(typing_context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


popcount: Callable[[int], int] = cast(Any, intrinsic(_popcount))


def random_state(rng: np.random.Generator) -> RandomState:
    """A kernel's own generator state, padded so that two threads never share a cache line."""
    return rng.integers(0, 2**64, size=16, dtype=np.uint64)


@inlined
def splitmix(seed: int, counter: int) -> int:
    """The `counter`th output of SplitMix64 (Steele, Lea and Flood 2014)."""
    z = uint64(seed) + uint64(counter) * uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return int64(z ^ (z >> uint64(31)))


@inlined
def random_bits(state: RandomState) -> int:
    state[1] += uint64(1)
    return splitmix(state[0], state[1])


@inlined
def random_below(state: RandomState, limit: int) -> int:
    return ((random_bits(state) & 0xFFFFFFFFFF) * limit) >> 40


@inlined
def random_unit(state: RandomState) -> float:
    return (random_bits(state) & 0x1FFFFFFFFFFFFF) * 2.0**-53
