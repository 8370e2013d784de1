export const svgUrl = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export function saveFile(name: string, content: Blob | string): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // Some browsers start to read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Sharp on a slide. */
const PNG_SCALE = 3;
/** Below the largest canvas that phones allow. */
const MAX_PIXELS = 16e6;

export async function pngOf(svg: string): Promise<Blob> {
  const image = Object.assign(new Image(), { src: svgUrl(svg) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, Math.sqrt(MAX_PIXELS / (image.width * image.height)));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  const context = canvas.getContext("2d")!;
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
