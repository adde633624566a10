import { CopyField } from "../ui/CopyField";

const ON_THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]"];

export function LinkField({ link }: { link: string }) {
  return (
    <>
      <CopyField label="Link" value={link} />
      {ON_THIS_COMPUTER.includes(location.hostname) && (
        <p className="note">
          This address works only on this computer. For someone elsewhere, put the address at which they reach
          the server in place of <b>{location.origin}</b>.
        </p>
      )}
    </>
  );
}
