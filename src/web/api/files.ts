/** As base64, a larger file would not fit in a request. */
const MAX_MEGABYTES = 10;

/** A file's bytes as base64, which is how the API takes them. */
export async function encodeFile(file: File): Promise<string> {
  if (file.size > MAX_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} is too large. The limit is ${MAX_MEGABYTES} MB.`);
  }
  const dataUrl = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
  return dataUrl.slice(dataUrl.lastIndexOf(",") + 1);
}

export function download(file: { name: string; mediaType: string; base64: string }): void {
  const bytes = Uint8Array.from(atob(file.base64), (character) => character.charCodeAt(0));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: file.mediaType }));
  link.download = file.name;
  link.click();
  URL.revokeObjectURL(link.href);
}
