import { useState } from "react";
import type { Question } from "./api";

interface Props {
  question: Question;
  answer: string | undefined;
  onAnswer: (answer: string) => void;
}

export function QuestionField({ question, answer, onAnswer }: Props) {
  const [typed, setTyped] = useState("");
  const giveTyped = () => typed.trim() && typed !== answer && onAnswer(typed);
  return (
    <fieldset className="import-question">
      <legend>{question.text}</legend>
      <div>
        {question.choices.map((choice) => (
          <label key={choice.answer} className="import-choice">
            <input
              type="radio"
              name={question.key}
              checked={answer === choice.answer}
              onChange={() => {
                setTyped("");
                onAnswer(choice.answer);
              }}
            />
            {choice.text}
          </label>
        ))}
      </div>
      {question.open_ended && (
        <label className="import-choice">
          Or another
          <input
            value={typed}
            size={8}
            onChange={({ target }) => setTyped(target.value)}
            onBlur={giveTyped}
            onKeyDown={(event) => {
              if (event.key !== "Enter") return;
              // Or it would import before the user has seen what the answer gives.
              event.preventDefault();
              giveTyped();
            }}
          />
        </label>
      )}
    </fieldset>
  );
}
