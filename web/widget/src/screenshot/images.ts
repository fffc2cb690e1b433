// A picture can load nothing, so every image goes into it as data.

const LONGEST_SIDE = 1600;
const PATIENCE_MS = 3000;

/** Stands for what the browser will not let a page read. */
export const UNREADABLE = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="#8884"/></svg>',
)}`;

export function pixelsOf(source: CanvasImageSource, width: number, height: number): string {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(width, height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, width * scale);
  canvas.height = Math.max(1, height * scale);
  try {
    canvas.getContext("2d")!.drawImage(source, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL("image/webp", 0.9);
  } catch {
    return UNREADABLE;
  }
}

/** Loads it as an image, not by `fetch`: the page's CSP allows that, and its cache answers. */
export async function imageAt(url: string): Promise<string> {
  const image = new Image();
  const { origin } = new URL(url, document.baseURI);
  if (origin !== location.origin) image.crossOrigin = "anonymous";
  image.src = url;
  const isLoaded = await new Promise<boolean>((resolve) => {
    setTimeout(resolve, PATIENCE_MS, false);
    image.decode().then(
      () => resolve(true),
      () => resolve(false),
    );
  });
  return isLoaded ? pixelsOf(image, image.naturalWidth, image.naturalHeight) : UNREADABLE;
}
