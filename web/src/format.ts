/** With a true minus sign, and none on a value that rounds to zero. */
export function decimal(value: number, digits = 2): string {
  const size = Math.abs(value).toFixed(digits);
  return value < 0 && Number(size) > 0 ? `−${size}` : size;
}

export function signed(value: number, digits = 0): string {
  const text = decimal(value, digits);
  return value > 0 && Number(text) > 0 ? `+${text}` : text;
}

/** Never 0% or 100% of something that is only nearly so. */
export function percent(fraction: number): string {
  if (fraction < 0.0005) return "<0.1%";
  if (fraction >= 0.9995 && fraction < 1) return ">99.9%";
  return `${(100 * fraction).toFixed(1)}%`;
}

export const chargeStep = (fromCharge: number): string => `${signed(fromCharge)} → ${signed(fromCharge - 1)}`;

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** As it was given, with at least one decimal: 7.0 and 7.45. */
export const pHText = (pH: number): string => decimal(pH, Number(pH.toFixed(1)) === pH ? 1 : 2);

export function byteSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power > 1 ? 1 : 0)} ${["bytes", "kB", "MB", "GB"][power]}`;
}

/** A file's name without its extension. */
export const stemOf = (fileName: string): string => fileName.replace(/\.\w+(\.gz)?$/i, "");
