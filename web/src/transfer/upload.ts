import { unwrap } from "../api/client";

/** Sends a file as it is. Unlike `fetch`, XMLHttpRequest tells how much has gone, even over plain HTTP. */
export function upload<T>(url: string, file: Blob, onProgress: (share: number) => void): Promise<T> {
  return unwrap<T>(
    new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", url);
      request.responseType = "json";
      request.setRequestHeader("Content-Type", "application/octet-stream");
      request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 1);
      request.upload.onload = () => onProgress(1);
      request.onerror = reject;
      request.onload = () => {
        const body: T = request.response;
        resolve({ data: body, error: body, response: new Response(null, { status: request.status }) });
      };
      request.send(file);
    }),
  );
}
