import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner } from '../../../console/components.tsx';
import { useLanguage } from '../../../console/language.ts';
import type { SettingsProblem } from '../problems.ts';

/** Says where the running relay differs from its files. */
export function SettingsProblems({ problems }: { problems: SettingsProblem[] }): JSX.Element {
  const language = useLanguage();
  return (
    <>
      {problems.map(({ code, detail, fix }) => (
        <Banner tone={code === 'restart_needed' ? 'warn' : 'bad'}>
          <p>{detail[language]}</p>
          <p>{fix[language]}</p>
        </Banner>
      ))}
    </>
  );
}
