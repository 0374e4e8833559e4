// The only part of the page that can reach its host once it has loaded. It is never given the user's text.

import { serve } from "./channel";

serve(async (address: string) => {
  const response = await fetch(address, { referrerPolicy: "no-referrer" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.blob();
});
