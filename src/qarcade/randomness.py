"""Random numbers that keep no state: a key and an index always give the same number.

So any episode's course follows from the seed and the episode's number, whatever was played before it.
To draw several numbers from one key, give each its own index.
"""

from qarcade.jit import jitable, low_64_bits, signed


@jitable
def random_bits(key: int, index: int) -> int:
    """63 random bits, by SplitMix64 (Steele, Lea and Flood, 2014). They can serve as a new key."""
    bits = low_64_bits(low_64_bits(key) + low_64_bits(index) * 0x9E3779B97F4A7C15)
    bits = low_64_bits((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9)
    bits = low_64_bits((bits ^ (bits >> 27)) * 0x94D049BB133111EB)
    return signed((bits ^ (bits >> 31)) >> 1)


@jitable
def uniform(key: int, index: int) -> float:
    """A number from 0 up to, and not including, 1."""
    return (random_bits(key, index) >> 10) * 2.0**-53


@jitable
def randint(key: int, index: int, count: int) -> int:
    """A whole number from 0 to `count` - 1."""
    return below(random_bits(key, index), count)


@jitable
def below(key: int, count: int) -> int:
    """A whole number from 0 to `count` - 1, made from the key's own top 31 bits."""
    return ((key >> 32) * count) >> 31
