// Two significant digits. Anything under a billionth is only rounding error.
export function tiny(number) {
  if (number < 1e-9) return "0";
  return number < 0.001 ? number.toExponential(1).replace("-", "−") : number.toPrecision(2);
}

export const duration = (seconds) =>
  seconds >= 0.9995 ? `${Number(seconds.toPrecision(3))} s`
    : seconds >= 0.001 ? `${Number((1e3 * seconds).toPrecision(3))} ms`
      : `${Number((1e6 * seconds).toPrecision(3))} µs`;
