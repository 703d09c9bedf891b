export function signed(number, digits) {
  const size = Math.abs(number).toFixed(digits);
  return Number(size) ? (number < 0 ? "−" : "+") + size : size;
}

// Two significant digits, without an exponent. Anything under a billionth is only rounding error.
export const tiny = (number) => (number < 1e-9 ? "0" : number.toLocaleString("en", { maximumSignificantDigits: 2 }));

export const duration = (seconds) =>
  seconds >= 0.9995 ? `${Number(seconds.toPrecision(3))} s`
    : seconds >= 0.001 ? `${Number((1e3 * seconds).toPrecision(3))} ms`
      : `${Number((1e6 * seconds).toPrecision(3))} µs`;
